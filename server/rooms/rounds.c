#include "server/rooms/rounds.h"

#include "common/sim/mode.h"
#include "server/race/saving.h"
#include "server/race/snapshots.h"
#include "server/rooms/bots.h"
#include "server/rooms/room_broadcast.h"

bool round_would_enter(const Seat *seat) {
    return seat->info.status == SEAT_PRESENT && (seat->info.ready || seat->carried);
}

bool round_is_mid_series(const Room *room) {
    return room->series.rounds_flown > 0 && room->series.rounds_flown < room->settings.rounds;
}

void round_reset_series(Room *room) {
    room->changed = room->changed || room->series.rounds_flown > 0;
    series_reset(&room->series);
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->info.points > 0) {
            seat->info.points = 0;
            room_mark_seat(room, seat);
        }
    }
}

static Setup choose_course(Venue *venue, RoomSettings settings) {
    Setup setup = setup_new(settings.mode, settings.rules, entropy_number(&venue->entropy));
    if (venue->has_given_course) {
        setup = venue->given_course;
    } else if (mode_get(settings.mode)->daily) {
        /* From the server's secret key, so it lasts through restarts and nobody can work out tomorrow's. */
        setup.seed = keys_derive(&venue->keys, "daily",
                                 (uint64_t)(venue->unix_seconds / SECONDS_PER_DAY) * 256 + settings.rules);
    }
    return setup;
}

static uint32_t count_entrants(const Room *room, bool with_bots) {
    uint32_t count = 0;
    for (const Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        count += round_would_enter(seat) && (with_bots || !seat->info.bot) ? 1 : 0;
    }
    return count;
}

static void enter(Venue *venue, Room *room, Seat *seat) {
    seat->entrant = race_enter(room->race, (uint32_t)(seat - room->seats), &seat->info.avatar);
    if (seat->info.bot) {
        seat->entrant->bot = true;
        seat->entrant->pilot = autopilot_new(seat->skill, entropy_number(&venue->entropy));
    } else {
        seat->entrant->key = seat->player->key;
        seat->entrant->automatic = seat->player->automatic;
        room_set_ready(seat->player, false);
    }
}

void round_begin(Venue *venue, Room *room) {
    const uint32_t people = count_entrants(room, false);
    if (!room->is_public) {
        bots_make_way(room, MAX_BIRDS - people);
    } else if (!mode_get(room->settings.mode)->alone && !venue->has_given_course) {
        bots_top_up(venue, room, people);
    }
    if (!round_is_mid_series(room)) {
        round_reset_series(room);
    }
    race_destroy(room->race);
    room->race = race_create(venue, room->next_race, choose_course(venue, room->settings), count_entrants(room, true));
    room->race->ranked = !venue->has_given_course && !room->race->course.mode->solo;
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        seat->entrant = NULL;
        if (round_would_enter(seat)) {
            enter(venue, room, seat);
        }
        seat->carried = false;
    }
    saving_admit_race(venue, room);
    room->next_race = (room->next_race & 0xFFFF0000U) | ((room->next_race + 1) & 0xFFFFU);
    room->phase = PHASE_RACE;
    room->first_ready_at = 0;
    room->starts_at = 0;
    room->changed = true;
    venue->counters.counts[COUNT_RACES]++;
}

static void award_points(Room *room) {
    Standing standings[MAX_BIRDS];
    race_standings(room->race, standings);
    const bool counts = room->race->called_off_by == 0;
    room->series.rounds_flown += counts ? 1 : 0;
    room->changed = true;
    for (uint32_t i = 0; counts && i < room->race->count; i++) {
        Seat *seat = &room->seats[standings[i].seat];
        seat->info.points += standings[i].points;
        room_mark_seat(room, seat);
    }
    /* Being away for a round puts nobody out of the series. */
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->entrant != NULL || seat->info.points > 0 || seat->info.status == SEAT_AWAY) {
            seat->carried = round_is_mid_series(room);
        }
    }
}

static void round_end(Venue *venue, Room *room) {
    saving_queue_race(venue, room);
    if (room->race->called_off_by > 0) {
        venue->counters.counts[COUNT_RACES_CALLED_OFF]++;
        log_warning(venue->log, "race %08x was called off, unranked, as the server stalled for %d s", room->race->id,
                    room->race->called_off_by / TICKS_PER_SECOND);
    }
    if (room->settings.rounds > 1) {
        award_points(room);
    }
    /* The table first, so that it is up to date when the results are shown. */
    room_broadcast_changes(venue, room);
    room_broadcast_results(venue, room, NULL);
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        seat->saw_end = seat->player != NULL;
        if (seat->info.status == SEAT_LEFT) {
            room_clear_seat(room, seat);
        }
    }
    /* Someone who left and came back within the race has a new seat, and their points were on the old one. */
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        const uint32_t points = series_take_points(&room->series, seat->info.player);
        if (points > 0) {
            seat->info.points += points;
            room_mark_seat(room, seat);
        }
    }
    room->phase = PHASE_LOBBY;
    room->race_ended_at = venue->now;
    room->changed = true;
    room_broadcast_changes(venue, room);
}

void round_update(Venue *venue, Room *room) {
    Race *race = room->race;
    race_advance(race, venue);
    saving_queue_ended_runs(venue, room);
    const bool over = race_is_over(race);
    race->skipped_snapshot = venue->overload.overload_level != OVERLOAD_NONE && !race->skipped_snapshot && !over;
    if (race->skipped_snapshot) {
        venue->counters.counts[COUNT_SNAPSHOTS_SKIPPED] += room->people;
    } else {
        snapshots_send(venue, room);
    }
    if (over) {
        round_end(venue, room);
    }
}
