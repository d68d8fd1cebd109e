#include "server/shards/transfer.h"

#include "common/sim/mode.h"
#include "server/rooms/tickets.h"

static void redirect(const Transfers *transfers, Connection *connection, Redirect where) {
    Message message;
    message_init(&message, MESSAGE_REDIRECT);
    message.redirect = where;
    messenger_send(transfers->messenger, connection, &message);
    listener_close(transfers->messenger->listener, connection);
    transfers->messenger->counters->counts[COUNT_TRANSFERS]++;
}

void transfer_connection(const Transfers *transfers, Connection *connection, WorkerId there) {
    /* As a step from this port, which holds behind a router that maps the whole range to other numbers. */
    redirect(transfers, connection,
             (Redirect){.step = (uint16_t)(shard_directory_port(transfers->directory, there) -
                                           shard_directory_port(transfers->directory, transfers->worker))});
}

void transfer_to_node(const Transfers *transfers, Connection *connection, const NodeAddress *there, Referral referral) {
    redirect(transfers, connection, (Redirect){.node = *there, .referral = referral});
}

static WorkerId worker_for(const Transfers *transfers, const Player *player, const Join *join,
                           const RoomContext *context) {
    ShardDirectory *directory = transfers->directory;
    if (join->kind == JOIN_BY_CODE) {
        /* Being sent on would tell a guesser who is past the limit that the guess was right. */
        const bool may_guess =
            limiter_allows(shard_directory_limiter(directory), player->ip, LIMIT_WRONG_CODE, context->time->now);
        const bool to_reopen = !player->was_sent && ticket_is_good(context, player, join);
        return may_guess ? shard_directory_for_code(directory, transfers->worker, join->code, to_reopen)
                         : transfers->worker;
    }
    /* Any worker will do for the rest, so nobody is sent on twice, or while the store has a run of theirs. */
    if (player->was_sent || player->runs_waiting > 0) {
        return transfers->worker;
    }
    if (join->kind == JOIN_NEW_ROOM) {
        return shard_directory_for_new_room(directory, transfers->worker);
    }
    return join->kind == JOIN_QUICK && !mode_get(join->settings.mode)->alone
               ? shard_directory_for_quick_play(directory, transfers->worker, join->settings)
               : transfers->worker;
}

bool transfer_for_join(const Transfers *transfers, Player *player, const Join *join, const RoomContext *context) {
    const WorkerId there = worker_for(transfers, player, join, context);
    player->was_sent = false;
    if (there == transfers->worker) {
        return false;
    }
    const bool may_reserve =
        limiter_has_room(shard_directory_limiter(transfers->directory), player->ip, QUOTA_RESERVATION);
    if (may_reserve && shard_directory_send(transfers->directory, &player->key, there, context->time->now)) {
        transfer_connection(transfers, player->connection, there);
        player->connection = NULL;
        return true;
    }
    if (join->kind == JOIN_BY_CODE && !may_reserve) {
        player_refuse(player, MESSAGE_JOIN, REFUSAL_TOO_FAST,
                      "Too many players from your address are on their way to a room. Try again in a moment.");
    } else if (join->kind == JOIN_BY_CODE) {
        player_refuse(player, MESSAGE_JOIN, REFUSAL_SERVER_FULL,
                      "The part of the server that has that room is full. Try again later, or make a new room.");
    }
    return join->kind == JOIN_BY_CODE;
}
