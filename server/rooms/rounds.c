#include "server/rooms/rounds.h"

#include "common/sim/mode.h"
#include "server/race/snapshots.h"
#include "server/rooms/bots.h"
#include "server/rooms/room_broadcast.h"
#include "server/rooms/start_timer.h"

static Setup choose_course(RoomContext *context, RoomSettings settings) {
    Setup setup = setup_new(settings.mode, settings.rules, entropy_number(&context->entropy));
    if (context->has_given_course) {
        setup = context->given_course;
    } else if (mode_get(settings.mode)->daily) {
        /* From the server's secret key, so it lasts through restarts and nobody can work out tomorrow's. */
        setup.seed = keys_derive(context->keys, "daily",
                                 (uint64_t)(context->time->unix_seconds / SECONDS_PER_DAY) * 256 + settings.rules);
    }
    return setup;
}

static uint32_t count_entrants(const Room *room, bool with_bots) {
    uint32_t count = 0;
    for (const Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        count += seat_would_enter(seat) && (with_bots || !seat->info.bot) ? 1 : 0;
    }
    return count;
}

static void enter(Room *room, Seat *seat) {
    seat->entrant = race_enter(room->race, (uint32_t)(seat - room->seats), &seat->info.avatar);
    if (seat->info.bot) {
        seat->entrant->bot = true;
        seat->entrant->pilot = autopilot_new(seat->skill, entropy_number(&room->context->entropy));
    } else {
        seat->entrant->key = seat->player->key;
        seat->entrant->automatic = seat->player->automatic;
        room_set_ready(seat->player, false);
    }
}

static void round_begin(Room *room) {
    RoomContext *context = room->context;
    const uint32_t people = count_entrants(room, false);
    if (!room->is_public) {
        bots_make_way(room, MAX_BIRDS - people);
    } else if (!mode_get(room->settings.mode)->alone && !context->has_given_course) {
        bots_top_up(room, people);
    }
    if (!room_is_mid_series(room)) {
        room_reset_series(room);
    }
    race_destroy(room->race);
    const Setup setup = choose_course(context, room->settings);
    room->race = race_create(&(RaceDef){.id = room->next_race,
                                        .record_id = entropy_number(&context->entropy),
                                        .setup = setup,
                                        .grace = settings_grace(context->settings),
                                        .count = count_entrants(room, true)},
                             context->time);
    saving_admit_race(context->saver, room->race);
    room->race->ranked = !context->has_given_course && !room->race->course.mode->solo;
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        seat->entrant = NULL;
        if (seat_would_enter(seat)) {
            enter(room, seat);
        }
        seat->carried = false;
        if (room->race->unkept && seat->player != NULL) {
            saving_tell_unkept(context->saver, seat->player);
        }
    }
    room->next_race = (room->next_race & 0xFFFF0000U) | ((room->next_race + 1) & 0xFFFFU);
    room->phase = PHASE_RACE;
    room->first_ready_at = 0;
    room->starts_at = 0;
    room->changed = true;
    context->counters->counts[COUNT_RACES]++;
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
            seat->carried = room_is_mid_series(room);
        }
    }
}

static void round_end(Room *room) {
    room_save_race(room);
    if (room->settings.rounds > 1) {
        award_points(room);
    }
    /* The table first, so that it is up to date when the results are shown. */
    room_broadcast_changes(room);
    room_broadcast_results(room, NULL);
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
    room->race_ended_at = room->context->time->now;
    room->changed = true;
    room_broadcast_changes(room);
}

static void send_snapshots(const Room *room) {
    const ShardTime *time = room->context->time;
    SnapshotBatch batch;
    snapshots_begin(&batch, room->race, time->tick, room->context->overloaded);
    for (const Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->info.status == SEAT_PRESENT && seat->player != NULL) {
            snapshots_send(&batch, seat->player, seat->entrant, time->now);
        }
    }
}

static void round_update(Room *room) {
    Race *race = room->race;
    race_advance(race, room->context->time->tick);
    room_save_ended_runs(room);
    const bool over = race_is_over(race);
    race->skipped_snapshot = room->context->overloaded && !race->skipped_snapshot && !over;
    if (race->skipped_snapshot) {
        room->context->counters->counts[COUNT_SNAPSHOTS_SKIPPED] += room->people;
    } else {
        send_snapshots(room);
    }
    if (over) {
        round_end(room);
    }
}

void rounds_update(Room *room) {
    const ServerTick tick = room->context->time->tick;
    if (tick < room->next_update) {
        return;
    }
    room->next_update += ((tick - room->next_update) / TICKS_PER_SNAPSHOT + 1) * TICKS_PER_SNAPSHOT;
    if (room->phase == PHASE_LOBBY && !room->context->draining && start_timer_is_due(room)) {
        round_begin(room);
    }
    room_broadcast_changes(room);
    if (room->phase == PHASE_RACE) {
        round_update(room);
    }
}
