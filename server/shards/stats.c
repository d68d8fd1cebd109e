#include "server/shards/stats.h"

static void add_round_trips(const Shard *shard, ShardStats *stats) {
    Micros sum = stats->mean_round_trip * stats->connected;
    for (RosterCursor at = {0}; roster_next(&shard->roster, &at);) {
        if (at.player->connection != NULL) {
            const Micros round_trip = listener_round_trip(shard->messenger.listener, at.player->connection);
            sum += round_trip;
            stats->worst_round_trip = round_trip > stats->worst_round_trip ? round_trip : stats->worst_round_trip;
            stats->connected++;
        }
    }
    stats->mean_round_trip = stats->connected > 0 ? sum / stats->connected : 0;
}

void shard_add_stats(const Shard *shard, ShardStats *stats) {
    stats->worker_players[stats->workers++] = (uint32_t)shard->roster.players.count;
    stats->players += (uint32_t)shard->roster.players.count;
    stats->draining = stats->draining || shard->rooms.context.draining;
    stats->rooms += shard->rooms.count;
    stats->overload_level =
        shard->overload.level > stats->overload_level ? shard->overload.level : stats->overload_level;
    const Traffic traffic = listener_traffic(shard->messenger.listener);
    stats->traffic.bytes_sent += traffic.bytes_sent;
    stats->traffic.bytes_received += traffic.bytes_received;
    for (uint32_t i = 0; i < COUNTER_COUNT; i++) {
        stats->counters.counts[i] += shard->counters.counts[i];
    }
    for (uint32_t i = 0; i < REFUSAL_COUNT; i++) {
        stats->counters.refusals[i] += shard->counters.refusals[i];
    }
    for (uint32_t i = 0; i < REJECTION_COUNT; i++) {
        stats->rejections[i] += listener_rejections(shard->messenger.listener, (Rejection)i);
    }
    add_round_trips(shard, stats);
}
