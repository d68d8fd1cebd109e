#include "server/shards/transfer.h"

#include "common/sim/mode.h"

void transfer_connection(Venue *venue, Connection *connection, WorkerId there) {
    Message message;
    message_init(&message, MESSAGE_REDIRECT);
    /* As a step from this port, which holds behind a router that maps the whole range to other numbers. */
    message.redirect = (Redirect){.port = (uint16_t)(shard_directory_port(venue->directory, there) -
                                                     shard_directory_port(venue->directory, venue->worker))};
    player_send(venue, &(Player){.connection = connection}, &message);
    listener_close(venue->listener, connection);
    venue->counters.counts[COUNT_TRANSFERS]++;
}

static WorkerId worker_for(Venue *venue, const Player *player, const Join *join) {
    ShardDirectory *board = venue->directory;
    if (join->kind == JOIN_BY_CODE) {
        /* Being sent on would tell a guesser who is past the limit that the guess was right. */
        const bool may_guess = limiter_allows(shard_directory_limiter(board), player->ip, LIMIT_WRONG_CODE, venue->now);
        return may_guess ? shard_directory_for_code(board, venue->worker, join->code) : venue->worker;
    }
    /* Any worker will do for the rest, so nobody is sent on twice, or while the store has a run of theirs. */
    if (player->was_sent || player->runs_waiting > 0) {
        return venue->worker;
    }
    if (join->kind == JOIN_NEW_ROOM) {
        return shard_directory_for_new_room(board, venue->worker);
    }
    return join->kind == JOIN_QUICK && !mode_get(join->settings.mode)->alone
               ? shard_directory_for_quick_play(board, venue->worker, join->settings)
               : venue->worker;
}

bool transfer_for_join(Venue *venue, Player *player, const Join *join) {
    const WorkerId there = worker_for(venue, player, join);
    player->was_sent = false;
    if (there == venue->worker) {
        return false;
    }
    const bool may_reserve = limiter_has_room(shard_directory_limiter(venue->directory), player->ip, QUOTA_RESERVATION);
    if (may_reserve && shard_directory_send(venue->directory, &player->key, there, venue->now)) {
        transfer_connection(venue, player->connection, there);
        player->connection = NULL;
        return true;
    }
    if (join->kind == JOIN_BY_CODE && !may_reserve) {
        player_refuse(venue, player, MESSAGE_JOIN, REFUSAL_TOO_FAST,
                      "Too many players from your address are on their way to a room. Try again in a moment.");
    } else if (join->kind == JOIN_BY_CODE) {
        player_refuse(venue, player, MESSAGE_JOIN, REFUSAL_SERVER_FULL,
                      "The part of the server that has that room is full. Try again later, or make a new room.");
    }
    return join->kind == JOIN_BY_CODE;
}
