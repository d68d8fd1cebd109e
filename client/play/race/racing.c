/* A race as one client lives it: its clock, its own bird, its rivals and its results. */
#include <math.h>
#include <stdlib.h>

#include "client/play/play_state.h"
#include "client/userdata/replay_file.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"

#define LOG_REQUEST_INTERVAL MILLISECONDS(150)
#define EARLY_PRESS_TICKS 6.0 /* a press this close before go was meant for it */

void racing_forget(Play *play) {
    PlayState *state = &play->state;
    free(play->racing.rivals);
    play->racing.rivals = NULL;
    play->racing.rival_count = 0;
    state->has_race = false;
    state->entered = false;
    state->sent_tick = 0;
    state->acknowledged_tick = 0;
    state->has_results = false;
    state->has_receipt = false;
    state->results.count = 0;
}

bool racing_owes_input(const Play *play) {
    return play->state.entered && !play->racing.predictor.settled;
}

static bool begin_race(Play *play, uint32_t id, Setup setup) {
    PlayState *state = &play->state;
    if (rules_find((uint32_t)setup.rules, setup.rules_version) == NULL) {
        play_leave_room(play);
        play_notice(play, "This room races under newer rules than this game has. Upgrade your game.");
        return false;
    }
    racing_forget(play);
    course_init(&state->course, setup);
    state->has_race = true;
    state->race = id;
    state->has_receipt = play->has_been_saved && play->last_saved_race == id;
    state->run = run_start(&state->course);
    play->racing.clock = (RaceClock){0};
    play->racing.own_seat = state->room.own_seat;
    play->racing.count_told = UINT32_MAX;
    play->racing.tick = 0;
    play->racing.closes_at = 0;
    play->racing.kept = false;
    return true;
}

/* Snapshots overtake reliable news and each other, so one may be of a race that the room has not announced yet, or of
 * one that is long over. */
static bool is_new_race(const PlayState *state, uint32_t id) {
    const uint16_t current = (uint16_t)(state->room.next_race - (state->room.phase == PHASE_RACE ? 1 : 0));
    const bool is_past =
        (uint16_t)(id - current) > INT16_MAX || (state->has_race && (uint16_t)(id - state->race) > INT16_MAX);
    return state->in_room && id >> 16U == state->room.serial && !is_past;
}

static void begin_from_snapshot(Play *play, const Snapshot *snapshot) {
    const OwnSnapshot *own = &snapshot->own;
    if (!own->has_setup || !is_new_race(&play->state, snapshot->room.race) ||
        !begin_race(play, snapshot->room.race, own->setup)) {
        return;
    }
    play->racing.tick = snapshot->room.tick;
    play->state.entered = own->has_bird;
    if (own->has_bird) {
        Autopilot pilot = autopilot_new(play->skill, entropy_number(&play->uplink.entropy));
        pilot.hasty = play->thrifty;
        predictor_start(&play->racing.predictor, &play->state.course, play->automatic ? &pilot : NULL, own->tick > 0);
    }
    ghosts_begin_race(play);
    play_emit(play, PLAY_EVENT_RACE);
}

/* Only once the server has agreed its end, so the file is the run that counted. */
static void keep_replay(Play *play) {
    const Predictor *predictor = &play->racing.predictor;
    if (!predictor->settled || play->racing.kept) {
        return;
    }
    play->racing.kept = true;
    Error error;
    if (play->replay_folder.text[0] != '\0' && predictor->run.end != END_NO_START && !predictor->course->mode->solo &&
        !replay_file_keep(play->replay_folder.text, &predictor->run, predictor->course, &predictor->input,
                          play->automatic, &error)) {
        play_notice(play, "%s", error.text);
    }
}

/* Publishes the predictor's run, and tells of any crash or end that the server's word has just brought about. */
static void publish_run(Play *play, RunEvents events) {
    Run *shown = &play->state.run;
    const Run *run = &play->racing.predictor.run;
    events |= run->crashes > shown->crashes ? RUN_CRASHED : 0U;
    events |= run->end != END_NONE && shown->end == END_NONE ? RUN_ENDED : 0U;
    if (run->end == END_NO_START && shown->end != END_NO_START) {
        play_notice(play, "The server did not hear from you in time for the start, so you sit this race out.");
    }
    *shown = *run;
    keep_replay(play);
    if (events != 0) {
        play_emit(play, PLAY_EVENT_RUN)->run_events = events;
    }
}

static void heed(Play *play, Verdict verdict) {
    if (verdict == VERDICT_DIFFERS) {
        play->state.stats.corrections++;
        play_notice(play,
                    "Your connection stalled for more than %.2g seconds, so the server flew on without your flaps.",
                    (double)play->grace / TICKS_PER_SECOND);
    }
    play->state.acknowledged_tick = play->racing.predictor.server_tick;
    publish_run(play, 0);
}

static Rival *rival_in(Racing *racing, uint32_t seat) {
    if (seat >= racing->rival_count) {
        racing->rivals = memory_grow(racing->rivals, racing->rival_count, seat + 1, sizeof *racing->rivals);
        racing->rival_count = seat + 1;
    }
    return &racing->rivals[seat];
}

void racing_hear_snapshot(Play *play, const Snapshot *snapshot) {
    PlayState *state = &play->state;
    Racing *racing = &play->racing;
    if (!state->has_race || state->race != snapshot->room.race) {
        begin_from_snapshot(play, snapshot);
    }
    if (!state->has_race || state->race != snapshot->room.race) {
        return;
    }
    race_clock_hear(&racing->clock, snapshot->room.tick, uplink_quickest_round_trip(&play->uplink) / 2, play->now);
    if (snapshot->room.closes_at != 0 && (racing->closes_at == 0 || snapshot->room.closes_at < racing->closes_at)) {
        racing->closes_at = snapshot->room.closes_at;
        racing->predictor.closes_at = racing->closes_at;
    }
    for (uint32_t i = 0; i < snapshot->room.count && !play->thrifty; i++) {
        const Sighting *sighting = &snapshot->room.birds[i];
        if (!state->entered || sighting->seat != racing->own_seat) {
            rival_sight(rival_in(racing, sighting->seat), &state->course, sighting);
        }
    }
    if (state->entered && snapshot->own.has_bird) {
        heed(play, predictor_check_snapshot(&racing->predictor, &snapshot->own));
    }
}

void racing_hear_log(Play *play, const LogPage *page) {
    if (play->state.entered && page->race == play->state.race && page->seat == play->racing.own_seat) {
        predictor_take_log(&play->racing.predictor, page);
        publish_run(play, 0);
    }
}

static void conclude_race(Play *play) {
    PlayState *state = &play->state;
    state->has_results = true;
    for (uint32_t i = 0; i < state->results.count; i++) {
        const Standing *standing = &state->results.standings[i];
        if (state->entered && standing->seat == play->racing.own_seat) {
            state->stats.races_finished += standing->end != END_NO_START ? 1 : 0;
            heed(play, predictor_check_standing(&play->racing.predictor, standing));
        }
    }
    play_emit(play, PLAY_EVENT_RESULTS);
}

void racing_hear_results(Play *play, const ResultPage *page) {
    PlayState *state = &play->state;
    const bool is_current = state->has_race && state->race == page->race;
    /* No snapshot of it need ever have got through; but those of the next may have overtaken these results. */
    const bool is_missed = !is_current && (!state->has_race || (uint16_t)(page->race - state->race) <= INT16_MAX);
    if (!state->in_room || page->race >> 16U != state->room.serial ||
        !(is_current || (is_missed && begin_race(play, page->race, page->setup))) || state->has_results) {
        return;
    }
    Results *results = &state->results;
    results->race = page->race;
    results->setup = page->setup;
    results->count = page->first + page->count;
    for (uint32_t i = 0; i < page->count; i++) {
        results->standings[page->first + i] = page->standings[i];
        text_make_printable(results->standings[page->first + i].avatar.name);
    }
    if (results->count == page->total) {
        conclude_race(play);
    }
}

static void fly_until(Play *play, double tick) {
    Predictor *predictor = &play->racing.predictor;
    const uint32_t flaps = predictor->run.flaps;
    const RunEvents events = predictor_advance(predictor, (Tick)floor(tick));
    play->state.stats.flaps += predictor->run.flaps - flaps;
    publish_run(play, events);
}

void play_flap(Play *play, Micros when) {
    if (racing_owes_input(play)) {
        const double tick = fmax(race_clock_tick(&play->racing.clock, when), play->racing.tick);
        fly_until(play, tick);
        if (tick > -EARLY_PRESS_TICKS) {
            predictor_press(&play->racing.predictor);
        }
    }
}

static void tell_countdown(Play *play) {
    Racing *racing = &play->racing;
    const uint32_t count = racing->tick < 0 ? (uint32_t)ceil(-racing->tick / TICKS_PER_SECOND) : 0;
    if (count < racing->count_told && racing->tick < TICKS_PER_SECOND) {
        racing->count_told = count;
        play_emit(play, PLAY_EVENT_COUNT)->count = count;
    }
}

static void fetch_log(Play *play) {
    Racing *racing = &play->racing;
    if (racing->predictor.fetching && play->now >= racing->next_log_request) {
        racing->next_log_request = play->now + LOG_REQUEST_INTERVAL;
        Message message;
        message_init(&message, MESSAGE_LOG_REQUEST);
        message.log_request =
            (LogRequest){.race = play->state.race, .seat = racing->own_seat, .from = racing->predictor.agreed.tick};
        uplink_send(&play->uplink, &message);
    }
}

void racing_update(Play *play) {
    Racing *racing = &play->racing;
    if (!play->state.has_race || !racing->clock.target.has_value) {
        return;
    }
    race_clock_slew(&racing->clock, play->now);
    const double elapsed = fmax(race_clock_tick(&racing->clock, play->now) - racing->tick, 0);
    racing->tick += elapsed;
    tell_countdown(play);
    ghosts_update(play);
    if (play->state.entered) {
        fly_until(play, racing->tick);
        predictor_ease(&racing->predictor, elapsed);
        fetch_log(play);
    }
    for (uint32_t seat = 0; seat < racing->rival_count; seat++) {
        const RunEvents events =
            racing->rivals[seat].seen ? rival_play(&racing->rivals[seat], racing->tick, elapsed) : 0;
        if (events != 0 && play->event_count < MAX_EVENTS / 2) {
            PlayEvent *event = play_emit(play, PLAY_EVENT_RIVAL);
            event->seat = seat;
            event->run_events = events;
        }
    }
}

void racing_write_input(Play *play, InputMessage *input) {
    input->has_race = play->state.has_race;
    input->race = play->state.race;
    if (play->state.entered) {
        predictor_write_input(&play->racing.predictor, input);
        if (input->has_flight) {
            play->state.sent_tick = min_i32(input->through, play->state.run.tick);
        }
    }
}
