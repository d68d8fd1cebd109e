#include "client/play/race/racing.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/sim/mode.h"

#define LOG_REQUEST_INTERVAL MILLISECONDS(150)
#define EARLY_PRESS_TICKS 6.0 /* a press this close before go was meant for it, as any turn is */

void racing_forget(Racing *racing) {
    PlayState *state = racing->state;
    for (; racing->seat_count > 0; racing->rivals[racing->seat_count] = NULL) {
        free(racing->rivals[--racing->seat_count]);
    }
    state->has_race = false;
    state->entered = false;
    state->sent_tick = 0;
    state->acknowledged_tick = 0;
    state->has_results = false;
    state->has_receipt = false;
    state->results.count = 0;
}

bool racing_owes_input(const Racing *racing) {
    return racing->state->entered && !racing->predictor.settled;
}

static bool begin_race(Racing *racing, uint32_t id, Setup setup) {
    PlayState *state = racing->state;
    if (rules_find((uint32_t)setup.rules, setup.rules_version) == NULL) {
        return false;
    }
    racing_forget(racing);
    course_init(&state->course, setup);
    state->has_race = true;
    state->race = id;
    state->has_receipt = state->stats.runs_saved > 0 && state->receipt.race == id;
    state->rating_change = state->progress.change.race == id ? state->progress.change : (RatingChange){0};
    state->run = run_start(&state->course);
    racing->clock = (RaceClock){0};
    racing->own_seat = state->room.own_seat;
    racing->count_told = UINT32_MAX;
    racing->tick = 0;
    racing->closes_at = 0;
    racing->published = false;
    racing->has_news = true;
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

static void begin_from_snapshot(Racing *racing, const Snapshot *snapshot) {
    const OwnSnapshot *own = &snapshot->own;
    if (!own->has_setup || !is_new_race(racing->state, snapshot->room.input.race) ||
        !begin_race(racing, snapshot->room.input.race, own->setup)) {
        return;
    }
    racing->tick = snapshot->room.input.tick;
    racing->state->entered = own->has_bird;
    if (own->has_bird) {
        Autopilot pilot = autopilot_new(racing->skill, entropy_number(&racing->uplink->entropy));
        pilot.hasty = racing->hasty;
        predictor_start(&racing->predictor, &racing->state->course, racing->uplink->hello.automatic ? &pilot : NULL,
                        own->tick > 0);
    }
    events_add(racing->events, PLAY_EVENT_RACE);
}

/* Only once the server has agreed its end, so that the replay is of the run that counted. */
static void publish_replay(Racing *racing) {
    const Predictor *predictor = &racing->predictor;
    if (!predictor->settled || racing->published || predictor->run.end == END_NO_START) {
        return;
    }
    racing->published = true;
    const size_t size = replay_encode(&predictor->run, predictor->course, &predictor->input, NULL);
    racing->replay = memory_grow(racing->replay, 0, size, 1);
    replay_encode(&predictor->run, predictor->course, &predictor->input, racing->replay);
    racing->state->flown = (Bytes){racing->replay, size};
    events_add(racing->events, PLAY_EVENT_FLOWN);
}

/* Publishes the predictor's run, and tells of any crash or end that the server's word has just brought about. */
static void publish_run(Racing *racing, RunEvents events) {
    Run *shown = &racing->state->run;
    const Run *run = &racing->predictor.run;
    events |= run->crashes > shown->crashes ? RUN_CRASHED : 0U;
    events |= run->end != END_NONE && shown->end == END_NONE ? RUN_ENDED : 0U;
    if (run->end == END_NO_START && shown->end != END_NO_START) {
        events_add_notice(racing->events,
                          "The server did not hear from you in time for the start, so you sit this race out.");
    }
    *shown = *run;
    publish_replay(racing);
    if (events != 0) {
        events_add(racing->events, PLAY_EVENT_RUN)->run_events = events;
    }
}

static void heed(Racing *racing, Verdict verdict) {
    if (verdict == VERDICT_DIFFERS) {
        racing->state->stats.corrections++;
        events_add_notice(
            racing->events,
            "Your connection stalled for more than %.2g seconds, so the server went on without your presses.",
            (double)racing->grace / TICKS_PER_SECOND);
    }
    racing->state->acknowledged_tick = racing->predictor.server_tick;
    publish_run(racing, 0);
}

/* NULL for the player's own seat, and for a client that follows no rivals. */
static Rival *rival_in(Racing *racing, uint32_t seat) {
    if (racing->ignores_rivals || (racing->state->entered && seat == racing->own_seat)) {
        return NULL;
    }
    if (racing->rivals[seat] == NULL) {
        racing->rivals[seat] = memory_new(1, sizeof(Rival));
        rival_start(racing->rivals[seat], &racing->state->course);
        racing->seat_count = seat < racing->seat_count ? racing->seat_count : seat + 1;
    }
    return racing->rivals[seat];
}

/* `snapshot` is NULL for a log. */
static void hear_rivals(Racing *racing, const SpanList *list, const RoomSnapshot *snapshot) {
    const Course *course = &racing->state->course;
    const double clock = race_clock_tick(&racing->clock, racing->uplink->now);
    for (const InputSpan *span = list->spans; span < list->spans + list->count; span++) {
        Rival *rival = rival_in(racing, span->seat);
        if (rival == NULL) {
            continue;
        }
        rival_hear(rival, course, list, span, clock);
        if (snapshot != NULL && snapshot->has_check && snapshot->checked_seat == span->seat &&
            !rival_check(rival, course, span->through, snapshot->checked_hash)) {
            racing->state->stats.rival_mismatches++;
        }
    }
}

bool racing_hear_snapshot(Racing *racing, const Snapshot *snapshot) {
    PlayState *state = racing->state;
    const bool is_new = !state->has_race || state->race != snapshot->room.input.race;
    if (is_new) {
        begin_from_snapshot(racing, snapshot);
    }
    if (!state->has_race || state->race != snapshot->room.input.race) {
        return false;
    }
    race_clock_hear(&racing->clock, snapshot->room.input.tick, uplink_quickest_round_trip(racing->uplink) / 2,
                    racing->uplink->now);
    if (snapshot->room.closes_at != 0 && (racing->closes_at == 0 || snapshot->room.closes_at < racing->closes_at)) {
        racing->closes_at = snapshot->room.closes_at;
        racing->predictor.closes_at = racing->closes_at;
    }
    hear_rivals(racing, &snapshot->room.input, &snapshot->room);
    if (state->entered && snapshot->own.has_bird) {
        heed(racing, predictor_check_snapshot(&racing->predictor, &snapshot->own));
    }
    return is_new;
}

void racing_hear_log(Racing *racing, const SpanList *list) {
    if (!racing->state->has_race || list->race != racing->state->race) {
        return;
    }
    hear_rivals(racing, list, NULL);
    for (const InputSpan *span = list->spans; span < list->spans + list->count; span++) {
        if (racing->state->entered && span->seat == racing->own_seat) {
            predictor_take_log(&racing->predictor, list, span);
            publish_run(racing, 0);
        }
    }
}

static void conclude_race(Racing *racing) {
    PlayState *state = racing->state;
    state->has_results = true;
    for (uint32_t i = 0; i < state->results.count; i++) {
        const Standing *standing = &state->results.standings[i];
        Rival *rival = rival_in(racing, standing->seat);
        if (rival != NULL) {
            rival->needed = INT32_MAX; /* no more snapshots will come */
        } else if (state->entered && standing->seat == racing->own_seat) {
            state->stats.races_finished += standing->end != END_NO_START ? 1 : 0;
            heed(racing, predictor_check_standing(&racing->predictor, standing));
        }
    }
    events_add(racing->events, PLAY_EVENT_RESULTS);
}

void racing_hear_results(Racing *racing, const ResultPage *page) {
    PlayState *state = racing->state;
    const bool is_current = state->has_race && state->race == page->race;
    /* No snapshot of it need ever have got through; but those of the next may have overtaken these results. */
    const bool is_missed = !is_current && (!state->has_race || (uint16_t)(page->race - state->race) <= INT16_MAX);
    if (!state->in_room || page->race >> 16U != state->room.serial ||
        !(is_current || (is_missed && begin_race(racing, page->race, page->setup))) || state->has_results) {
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
        conclude_race(racing);
    }
}

/* Rivals guess that nothing happens, so all that does is news: the start, a press, a crash and the end. */
static void fly_until(Racing *racing, double tick) {
    Predictor *predictor = &racing->predictor;
    const bool waiting = predictor->through == 0;
    const uint32_t before = predictor->run.presses;
    const RunEvents events = predictor_advance(predictor, (Tick)floor(tick));
    const uint32_t presses = predictor->run.presses - before;
    racing->state->stats.flaps += presses;
    racing->has_news = racing->has_news || (waiting && predictor->through > 0) || presses > 0 ||
                       (events & (RUN_CRASHED | RUN_ENDED)) != 0;
    publish_run(racing, events);
}

void racing_press(Racing *racing, Press press, Micros when) {
    if (racing_owes_input(racing)) {
        const double tick = fmax(race_clock_tick(&racing->clock, when), racing->tick);
        fly_until(racing, tick);
        if (tick > -EARLY_PRESS_TICKS || racing->state->course.mode->steers) {
            predictor_press(&racing->predictor, press);
        }
    }
}

static void tell_countdown(Racing *racing) {
    const uint32_t count = racing->tick < 0 ? (uint32_t)ceil(-racing->tick / TICKS_PER_SECOND) : 0;
    if (count < racing->count_told && racing->tick < TICKS_PER_SECOND) {
        racing->count_told = count;
        events_add(racing->events, PLAY_EVENT_COUNT)->count = count;
    }
}

static void fetch_logs(Racing *racing) {
    if (racing->uplink->now < racing->next_log_request) {
        return;
    }
    Message message;
    message_init(&message, MESSAGE_LOG_REQUEST);
    LogRequest *request = &message.log_request;
    request->race = racing->state->race;
    if (racing->state->entered && racing->predictor.fetching) {
        request->birds[request->count++] = (LogStart){racing->own_seat, racing->predictor.agreed.tick};
    }
    for (uint32_t seat = 0; seat < racing->seat_count && request->count < MAX_LOG_REQUESTS; seat++) {
        if (racing->rivals[seat] != NULL && rival_needs_log(racing->rivals[seat])) {
            request->birds[request->count++] = (LogStart){seat, racing->rivals[seat]->confirmed.tick};
        }
    }
    if (request->count > 0) {
        racing->next_log_request = racing->uplink->now + LOG_REQUEST_INTERVAL;
        uplink_send(racing->uplink, &message);
    }
}

static void play_rivals(Racing *racing, double elapsed) {
    double delays = 0;
    uint32_t flying = 0;
    for (uint32_t seat = 0; seat < racing->seat_count; seat++) {
        Rival *rival = racing->rivals[seat];
        if (rival == NULL) {
            continue;
        }
        const RunEvents events = rival_play(rival, &racing->state->course, racing->tick, elapsed);
        if (events != 0 && events_have_spare_room(racing->events)) {
            PlayEvent *event = events_add(racing->events, PLAY_EVENT_RIVAL);
            event->seat = seat;
            event->run_events = events;
        }
        if (rival->tick > 0 && rival->shown.end == END_NONE) {
            delays += rival->delay;
            flying++;
        }
    }
    racing->state->stats.rival_delay = flying > 0 ? (Micros)(delays / flying * SECONDS(1) / TICKS_PER_SECOND) : 0;
}

void racing_update(Racing *racing) {
    if (!racing->state->has_race) {
        return;
    }
    fetch_logs(racing);
    if (!racing->clock.target.has_value) {
        return;
    }
    race_clock_slew(&racing->clock, racing->uplink->now);
    const double elapsed = fmax(race_clock_tick(&racing->clock, racing->uplink->now) - racing->tick, 0);
    racing->tick += elapsed;
    tell_countdown(racing);
    ghosts_update(&racing->ghosts, &racing->state->course, racing->tick);
    if (racing->state->entered) {
        fly_until(racing, racing->tick);
        predictor_ease(&racing->predictor, elapsed);
    }
    play_rivals(racing, elapsed);
}

Micros racing_time_to_news(const Racing *racing) {
    const Predictor *predictor = &racing->predictor;
    const Tick next = predictor->through == 0 ? 0 : predictor->pilot.next_flap;
    const double ticks = next + 1 - racing->tick;
    return racing_owes_input(racing) && ticks > 0 ? (Micros)ceil(ticks * SECONDS(1) / TICKS_PER_SECOND) : SECONDS(60);
}

void racing_write_input(Racing *racing, InputMessage *input) {
    racing->has_news = false;
    input->has_race = racing->state->has_race;
    input->race = racing->state->race;
    if (racing->state->entered) {
        predictor_write_input(&racing->predictor, input);
        if (input->has_flight) {
            racing->state->sent_tick = min_i32(input->through, racing->state->run.tick);
        }
    }
}

bool racing_replay(const Racing *racing, const Standing *standing, Replay *replay) {
    const Rival *rival = racing->rivals[standing->seat];
    const Predictor *predictor = &racing->predictor;
    const bool own = racing->state->entered && standing->seat == racing->own_seat;
    if (own ? !predictor->settled : rival == NULL || rival->confirmed.end == END_NONE) {
        return false;
    }
    if (replay != NULL) {
        const Run *run = own ? &predictor->run : &rival->confirmed;
        *replay = (Replay){.setup = course_setup(&racing->state->course),
                           .end = run->end,
                           .ticks = run->tick,
                           .score = run->score,
                           .hundredths = run->hundredths,
                           .input = own ? predictor->input : rival->input};
    }
    return true;
}

void racing_free(Racing *racing) {
    racing_forget(racing);
    ghosts_free(&racing->ghosts);
    free(racing->replay);
}
