#include "server/rooms/rounds.h"

#include "common/sim/mode.h"
#include "server/race/snapshots.h"
#include "server/rooms/absence.h"
#include "server/rooms/bots.h"
#include "server/rooms/room_broadcast.h"
#include "server/rooms/series.h"
#include "server/rooms/start_timer.h"

static Setup choose_course(const Room *room) {
    RoomContext *context = room->context;
    const RaceKind kind = room->series.next;
    const Course *last = room->race != NULL ? &room->race->course : NULL;
    Setup setup = setup_new(kind.mode, kind.rules, entropy_number(&context->entropy));
    if (room->given.exists) {
        setup = room->given.setup;
    } else if (format_info(room->settings.format)->repeats && last != NULL && last->mode->id == kind.mode &&
               last->rules->id == kind.rules) {
        setup = course_setup(last);
    } else if (mode_get(kind.mode)->daily) {
        /* From the server's secret key, so it lasts through restarts and nobody can work out tomorrow's. */
        setup.seed = keys_derive(context->keys, "daily",
                                 (uint64_t)(context->time->unix_seconds / SECONDS_PER_DAY) * 256 + kind.rules);
    }
    return setup;
}

static uint32_t count_entrants(const Room *room, bool with_bots) {
    uint32_t count = 0;
    for (const Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        count += seat_would_enter(room, seat) && (with_bots || !seat->info.bot) ? 1 : 0;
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
        text_copy(seat->entrant->name, sizeof seat->entrant->name, seat->player->avatar.name);
        seat->entrant->automatic = seat->player->automatic;
        seat->entrant->unasked = !seat->info.ready;
    }
}

static void round_begin(Room *room) {
    RoomContext *context = room->context;
    if (!series_is_live(&room->series)) {
        series_reset(room);
    }
    const uint32_t people = count_entrants(room, false);
    if (!room->is_public) {
        bots_make_way(room, MAX_BIRDS - people);
    } else if (!room_is_for_one(room)) {
        bots_top_up(room, people);
    }
    const Setup setup = choose_course(room);
    const bool is_retry = room->given.challenge != 0 && room->race != NULL;
    race_destroy(room->race);
    room->race = race_create(&(RaceDef){.id = room->next_race,
                                        .record_id = entropy_number(&context->entropy),
                                        .setup = setup,
                                        .is_retry = is_retry,
                                        .grace = settings_grace(context->settings),
                                        .count = count_entrants(room, true)},
                             context->time);
    saving_admit_race(context->saver, room->race);
    room->race->challenge = room->given.challenge;
    room->race->ranked =
        !room->given.exists && !room->race->course.mode->solo && !format_info(room->settings.format)->repeats;
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        seat->entrant = NULL;
        if (seat_would_enter(room, seat)) {
            enter(room, seat);
        }
        seat->carried = false;
        seat->missed_start = seat->info.status == SEAT_PRESENT && seat->entrant == NULL && !seat->info.knocked_out;
        if (seat->player != NULL && seat->info.status == SEAT_PRESENT) {
            room_set_ready(seat->player, false);
        }
        if (room->race->unkept && seat->player != NULL) {
            saving_tell_unkept(context->saver, seat->player);
        }
    }
    room_advance_next_race(room);
    room->phase = PHASE_RACE;
    room->first_ready_at = 0;
    room->starts_at = 0;
    room->changed = true;
    context->counters->counts[COUNT_RACES]++;
}

static void round_end(Room *room) {
    room_save_race(room);
    series_end_round(room);
    absence_sit_out_the_idle(room);
    /* The table first, so that it is up to date when the results are shown. */
    room_broadcast_changes(room);
    room_broadcast_results(room, NULL);
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        seat->saw_end = seat->player != NULL;
        if (seat->info.status == SEAT_LEFT && !seat->on_table) {
            room_clear_seat(room, seat);
        }
    }
    room->phase = PHASE_LOBBY;
    room->race_ended_at = room->context->time->now;
    room->interval_from = room->race_ended_at;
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
    absence_check_host(room);
    if (room->phase == PHASE_LOBBY) {
        series_count_votes(room);
    }
    if (room->phase == PHASE_LOBBY && !room->context->draining && start_timer_is_due(room)) {
        /* All who are still in a cup may have gone. */
        if (count_entrants(room, true) > 0) {
            round_begin(room);
        } else {
            series_cut_short(room);
        }
    }
    room_broadcast_changes(room);
    if (room->phase == PHASE_RACE) {
        round_update(room);
    }
}
