#include "server/shards/transfer.h"

#include "common/sim/mode.h"
#include "server/rooms/tickets.h"

static void redirect(Shard *shard, Connection *connection, Redirect where) {
    messenger_send(&shard->messenger, connection, &(Message){.type = MESSAGE_REDIRECT, .redirect = where});
    listener_close(shard->messenger.listener, connection);
    shard->counters.counts[COUNT_TRANSFERS]++;
}

void transfer_to_worker(Shard *shard, Connection *connection, WorkerId there) {
    /* As a step from this port, which holds behind a router that maps the whole range to other numbers. */
    redirect(shard, connection,
             (Redirect){.step = (uint16_t)(shard_directory_port(shard->directory, there) -
                                           shard_directory_port(shard->directory, shard->worker))});
}

void transfer_to_node(Shard *shard, Connection *connection, const NodeAddress *there, Referral referral) {
    redirect(shard, connection, (Redirect){.node = *there, .referral = referral});
}

static WorkerId worker_for(const Shard *shard, const Player *player, const Join *join) {
    ShardDirectory *directory = shard->directory;
    if (join->kind == JOIN_BY_CODE) {
        /* Being sent on would tell a guesser who is past the limit that the guess was right. */
        const bool may_guess = limiter_allows(shard->limiter, player->ip, LIMIT_WRONG_CODE, shard->time.now);
        const bool to_reopen = !player->was_sent && ticket_is_good(&shard->rooms.context, player, join);
        return may_guess ? shard_directory_for_code(directory, shard->worker, join->code, to_reopen) : shard->worker;
    }
    /* Any worker will do for the rest, so nobody is sent on twice, or while the store has a run of theirs. */
    if (player->was_sent || player->runs_waiting > 0) {
        return shard->worker;
    }
    if (join->kind == JOIN_NEW_ROOM) {
        return shard_directory_for_new_room(directory, shard->worker);
    }
    return join->kind == JOIN_QUICK && !mode_get(join->settings.mode)->alone
               ? shard_directory_for_quick_play(directory, shard->worker, join->settings)
               : shard->worker;
}

bool transfer_for_join(Shard *shard, Player *player, const Join *join) {
    const WorkerId there = worker_for(shard, player, join);
    player->was_sent = false;
    if (there == shard->worker) {
        return false;
    }
    const bool may_reserve = limiter_has_room(shard->limiter, player->ip, QUOTA_RESERVATION);
    if (may_reserve && shard_directory_send(shard->directory, &player->key, there, shard->time.now)) {
        transfer_to_worker(shard, player->connection, there);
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
