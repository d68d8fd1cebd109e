#include "server/rooms/quick_play.h"

#include "server/rooms/start_timer.h"

enum {
    MAX_RESTARTS = 2, /* of one countdown, so that a trickle of newcomers cannot hold a race up */
};

/* From worst to best. */
typedef enum {
    PROSPECT_NONE,
    PROSPECT_ONLY_BOTS,
    PROSPECT_NEXT_RACE,
    PROSPECT_THIS_RACE,
} Prospect;

static bool races_as(const Room *room, RoomSettings settings) {
    return room->is_public && !room->given.exists && room->settings.mode == settings.mode &&
           room->settings.rules == settings.rules;
}

bool quick_play_is_waiting(const Room *room, RoomSettings settings) {
    return races_as(room, settings) && room->phase == PHASE_LOBBY;
}

static uint32_t count_restarts(const Room *room) {
    return room->race->id == room->restarted_as ? room->restarts : 0;
}

/* A forfeit would be dropped with the race. */
static bool may_restart(const Room *room) {
    return room->phase == PHASE_RACE && race_clock(room->race, room->context->time->tick) < 0 &&
           count_restarts(room) < MAX_RESTARTS && room->race->forfeits == 0 && !room->context->draining;
}

static bool has_company(const Room *room) {
    for (const Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->player != NULL && seat->info.status == SEAT_PRESENT) {
            return true;
        }
    }
    return false;
}

static Prospect prospect_of(const Room *room, const Join *join) {
    if (!races_as(room, join->settings) || room->people >= room_capacity(room)) {
        return PROSPECT_NONE;
    }
    if (!has_company(room)) {
        return room->phase == PHASE_LOBBY ? PROSPECT_ONLY_BOTS : PROSPECT_NONE;
    }
    if (room->phase == PHASE_LOBBY || may_restart(room)) {
        return PROSPECT_THIS_RACE;
    }
    return join->at_once ? PROSPECT_NONE : PROSPECT_NEXT_RACE;
}

Room *quick_play_find(Room *const *rooms, uint32_t count, const Join *join) {
    Room *best = NULL;
    Prospect best_prospect = PROSPECT_NONE;
    for (uint32_t i = 0; i < count; i++) {
        const Prospect prospect = prospect_of(rooms[i], join);
        const bool fuller = best != NULL && prospect == best_prospect && rooms[i]->people > best->people;
        if ((prospect > best_prospect || fuller) && !room_is_full(rooms[i])) {
            best = rooms[i];
            best_prospect = prospect;
        }
    }
    return best;
}

uint32_t quick_play_count(Room *const *rooms, uint32_t count, RoomSettings settings) {
    uint32_t people = 0;
    for (uint32_t i = 0; i < count; i++) {
        people += races_as(rooms[i], settings) ? rooms[i]->people : 0;
    }
    return people;
}

/* Nothing has been flown, so the race is dropped, and the room's next update begins another. */
static void restart_countdown(Room *room) {
    room->restarts = count_restarts(room) + 1;
    room->restarted_as = room->next_race;
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->info.status == SEAT_LEFT) {
            room_clear_seat(room, seat);
        } else if (seat->player != NULL && seat->entrant != NULL) {
            room_set_ready(seat->player, true);
        }
        seat->entrant = NULL;
        seat->saw_end = false;
    }
    race_destroy(room->race);
    room->race = NULL;
    room->phase = PHASE_LOBBY;
    start_timer_skip_gathering(room);
}

void quick_play_enter(Player *player) {
    room_seat_of(player)->saw_end = false; /* they want the next race, not the last one's results */
    room_set_ready(player, true);
    if (may_restart(player->room)) {
        restart_countdown(player->room);
    }
}
