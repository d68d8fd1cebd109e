#include "server/shards/evacuation.h"

#include <stdlib.h>

#include "common/model/room_code.h"
#include "server/rooms/tickets.h"
#include "server/shards/transfer.h"

#define RESULTS_TIME SECONDS(4)      /* for reading them */
#define RECEIPT_PATIENCE SECONDS(10) /* after a race */
#define TIME_TO_JOIN SECONDS(2)      /* for one who has come for a room that is still here */

bool evacuation_is_on(const Shard *shard) {
    NodeDirectory *fleet = shard_directory_fleet(shard->directory);
    return shard->rooms.context.draining && fleet != NULL && node_directory_has_refuge(fleet);
}

static void move(Shard *shard, Player *player, const NodeAddress *there, Referral referral) {
    if (player->connection != NULL) {
        transfer_to_node(shard, player->connection, there, referral);
        roster_remove(&shard->roster, player);
    } else {
        roster_expel(&shard->roster, player, REFUSAL_DRAINING, "");
    }
}

/* A room that has changed may owe its members a newer ticket. */
static bool may_move(const Room *room) {
    const Micros since_race = room->context->time->now - room->race_ended_at;
    bool awaits_receipt = false;
    for (const Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        awaits_receipt = awaits_receipt || (seat->player != NULL && seat->player->runs_waiting > 0);
    }
    return room->people > 0 && room->phase == PHASE_LOBBY && !room->changed &&
           (room->race == NULL || since_race >= (awaits_receipt ? RECEIPT_PATIENCE : RESULTS_TIME));
}

static void move_room(Shard *shard, NodeDirectory *fleet, const Room *room) {
    const RaceKind kind = {room->settings.mode, room->settings.rules};
    NodeAddress there;
    if (room->is_public
            ? node_directory_for_quick_play(fleet, kind, false, true, 0, &there)
            : node_directory_for_code(fleet, room_code_key(room->code), node_directory_self(fleet), &there)) {
        tickets_send_series(room);
        for (const Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
            if (seat->player != NULL) {
                move(shard, seat->player, &there, room->is_public ? REFERRAL_PLAYER : REFERRAL_JOIN);
            }
        }
    }
}

void evacuation_update(Shard *shard) {
    const RoomList *list = &shard->rooms;
    NodeDirectory *fleet = shard_directory_fleet(shard->directory);
    for (uint32_t i = 0; i < list->count; i++) {
        if (may_move(list->rooms[i])) {
            move_room(shard, fleet, list->rooms[i]);
        }
    }
    Player **players = roster_list(&shard->roster);
    for (size_t i = 0; players[i] != NULL; i++) {
        Player *player = players[i];
        const bool is_busy =
            player->room != NULL || player->lookup != 0 || player->runs_waiting > 0 || player->deleting;
        NodeAddress there;
        if (!is_busy && shard->time.now - player->arrived_at >= TIME_TO_JOIN &&
            node_directory_for_room(fleet, true, 0, &there)) {
            move(shard, player, &there, REFERRAL_PLAYER);
        }
    }
    free((void *)players);
}
