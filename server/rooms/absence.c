#include "server/rooms/absence.h"

#define TIME_TO_RETURN SECONDS(15)

void absence_sit_out(Player *player, bool out) {
    Seat *seat = &player->room->seats[player->seat];
    room_wake_seat(player->room, seat);
    seat->info.sitting_out = out;
    seat->info.ready = seat->info.ready && !out;
    room_mark_seat(player->room, seat);
}

void absence_sit_out_the_idle(Room *room) {
    for (Seat *seat = room->seats; !room->is_public && seat < room->seats + room->seat_count; seat++) {
        const bool unflown = seat->missed_start || (seat->entrant != NULL && entrant_is_unattended(seat->entrant));
        if (unflown && seat->info.status == SEAT_PRESENT && !seat->info.ready && !seat->info.sitting_out) {
            seat->info.sitting_out = true;
            seat->idle_since = room->context->time->now;
            room_mark_seat(room, seat);
        }
    }
}

static bool is_long_ago(const Room *room, Micros time) {
    return room->context->time->now - time > TIME_TO_RETURN;
}

bool absence_awaits(const Room *room, const Seat *seat) {
    return seat->info.status == SEAT_PRESENT && !seat->info.bot &&
           (!seat->info.sitting_out || (seat->idle_since != 0 && !is_long_ago(room, seat->idle_since)));
}

void absence_check_host(Room *room) {
    if (room->host_seat == MAX_SEATS) {
        return;
    }
    const Seat *host = &room->seats[room->host_seat];
    if ((host->info.status == SEAT_AWAY && is_long_ago(room, host->player->away_since)) ||
        (host->idle_since != 0 && is_long_ago(room, host->idle_since))) {
        room_pass_on_host(room);
    }
}
