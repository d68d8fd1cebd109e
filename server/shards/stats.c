/* A shard's figures, for the metrics. */
#include "server/shards/shard_state.h"

static void add_round_trips(const Shard *shard, ShardStats *stats) {
    Micros sum = stats->mean_round_trip * stats->connected;
    for (size_t i = 0; i < shard->players.capacity; i++) {
        const Player *player = shard->players.slots[i].value;
        if (player != NULL && player->connection != NULL) {
            const Micros round_trip = listener_round_trip(shard->venue.listener, player->connection);
            sum += round_trip;
            stats->worst_round_trip = round_trip > stats->worst_round_trip ? round_trip : stats->worst_round_trip;
            stats->connected++;
        }
    }
    stats->mean_round_trip = stats->connected > 0 ? sum / stats->connected : 0;
}

void shard_add_stats(const Shard *shard, ShardStats *stats) {
    const Venue *venue = &shard->venue;
    stats->worker_players[stats->workers++] = (uint32_t)shard->players.count;
    stats->players += (uint32_t)shard->players.count;
    stats->rooms += shard->directory.count;
    stats->overload_level =
        venue->overload.overload_level > stats->overload_level ? venue->overload.overload_level : stats->overload_level;
    const Traffic traffic = listener_traffic(venue->listener);
    stats->traffic.bytes_sent += traffic.bytes_sent;
    stats->traffic.bytes_received += traffic.bytes_received;
    for (uint32_t i = 0; i < COUNTER_COUNT; i++) {
        stats->counters.counts[i] += venue->counters.counts[i];
    }
    for (uint32_t i = 0; i < REFUSAL_COUNT; i++) {
        stats->counters.refusals[i] += venue->counters.refusals[i];
    }
    for (uint32_t i = 0; i < REJECTION_COUNT; i++) {
        stats->rejections[i] += listener_rejections(venue->listener, (Rejection)i);
    }
    add_round_trips(shard, stats);
}
