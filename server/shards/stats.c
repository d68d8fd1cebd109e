/* A lobby's figures, for the metrics. */
#include "server/shards/shard_state.h"

static void add_round_trips(const Lobby *lobby, LobbyStats *stats) {
    Micros sum = stats->mean_round_trip * stats->connected;
    for (size_t i = 0; i < lobby->players.capacity; i++) {
        const Player *player = lobby->players.slots[i].value;
        if (player != NULL && player->connection != NULL) {
            const Micros round_trip = listener_round_trip(lobby->venue.listener, player->connection);
            sum += round_trip;
            stats->worst_round_trip = round_trip > stats->worst_round_trip ? round_trip : stats->worst_round_trip;
            stats->connected++;
        }
    }
    stats->mean_round_trip = stats->connected > 0 ? sum / stats->connected : 0;
}

void lobby_add_stats(const Lobby *lobby, LobbyStats *stats) {
    const Venue *venue = &lobby->venue;
    stats->worker_players[stats->workers++] = (uint32_t)lobby->players.count;
    stats->players += (uint32_t)lobby->players.count;
    stats->rooms += lobby->directory.count;
    stats->strain = venue->governor.strain > stats->strain ? venue->governor.strain : stats->strain;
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
    add_round_trips(lobby, stats);
}
