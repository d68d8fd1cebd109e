#include "server/rooms/absence.h"

#define TIME_TO_RETURN SECONDS(15)
#define LONGEST_HOLD SECONDS(300)

void absence_sit_out(Player *player, bool out) {
    Seat *seat = room_seat_of(player);
    room_wake_seat(player->room, seat);
    seat->info.sitting_out = out;
    seat->info.ready = seat->info.ready && !out;
    room_mark_seat(player->room, seat);
}

static void mark_idle(Room *room, Seat *seat) {
    seat->info.sitting_out = true;
    seat->idle_since = room->context->time->now;
    room_mark_seat(room, seat);
}

void absence_sit_out_the_idle(Room *room) {
    for (Seat *seat = room->seats; !room->is_public && seat < room->seats + room->seat_count; seat++) {
        const bool unflown = seat->missed_start || (seat->entrant != NULL && entrant_is_unattended(seat->entrant));
        if (unflown && seat->info.status == SEAT_PRESENT && !seat->info.ready && !seat->info.sitting_out) {
            mark_idle(room, seat);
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

/* No race goes by in a paused room, so there only the wait can show that its host has gone. */
static void time_the_pause(Room *room, Seat *host) {
    const Micros now = room->context->time->now;
    const bool held = room->settings.paused && room->phase == PHASE_LOBBY && !host->info.ready && host->idle_since == 0;
    bool guest_waits = false;
    for (const Seat *seat = room->seats; held && seat < room->seats + room->seat_count; seat++) {
        guest_waits = guest_waits || (seat->player != NULL && seat->info.ready);
    }
    if (!guest_waits) {
        room->held_since = 0;
    } else if (room->held_since == 0) {
        room->held_since = now;
    } else if (now - room->held_since > LONGEST_HOLD) {
        mark_idle(room, host);
    }
}

void absence_check_host(Room *room) {
    if (room->host_seat == MAX_SEATS) {
        return;
    }
    Seat *host = &room->seats[room->host_seat];
    time_the_pause(room, host);
    if ((host->info.status == SEAT_AWAY && is_long_ago(room, host->player->away_since)) ||
        (host->idle_since != 0 && is_long_ago(room, host->idle_since))) {
        room_pass_on_host(room);
    }
}
