#include "client/play/race/rival.h"

#include <math.h>
#include <string.h>

#include "client/play/race/pose.h"
#include "common/sim/mode.h"

/* All in ticks. */
#define FADE_OUT 3.0
#define FADE_IN 6.0
#define DELAY_MARGIN 1.5
#define MAX_WAIT_FOR_NEWS 26.0 /* beyond its usual age: a longer gap is faded, not waited for */
#define MAX_PACE_CHANGE 0.1    /* of the playback, while the delay adapts */
#define WORST_AGE_DECAY 0.004
#define USUAL_AGE_SAMPLES 16.0

enum {
    LONGEST_GUESS = TICKS_PER_HEARTBEAT + 4, /* so that a heartbeat that is on time starts no fade */
    OLD_NEWS = 2 * TICKS_PER_SECOND,         /* what is caught up on from further back is not announced */
};

void rival_start(Rival *rival, const Course *course) {
    memset(rival, 0, sizeof *rival);
    rival->confirmed = run_start(course);
    rival->shown = rival->confirmed;
}

bool rival_needs_log(const Rival *rival) {
    return rival->confirmed.end == END_NONE && rival->needed > rival->confirmed.tick;
}

static Tick find_horizon(Run run, const Course *course) {
    if (run.end != END_NONE) {
        return INT32_MAX;
    }
    const Tick furthest = run.tick + LONGEST_GUESS;
    while (run.tick < furthest) {
        if ((run_step(&run, course, PRESS_NONE) & (RUN_CRASHED | RUN_ENDED)) != 0) {
            return run.tick - 1;
        }
    }
    return furthest;
}

static void begin_playback(Rival *rival, double age) {
    rival->usual_age = fmax(age, 0);
    rival->worst_age = rival->usual_age + TICKS_PER_SNAPSHOT / 2.0;
    rival->delay = rival->worst_age + DELAY_MARGIN;
}

static void note_age(Rival *rival, double age) {
    const double bounded = fmin(age, rival->usual_age + MAX_WAIT_FOR_NEWS);
    rival->usual_age += (bounded - rival->usual_age) / USUAL_AGE_SAMPLES;
    rival->worst_age = fmax(rival->worst_age, bounded);
}

void rival_hear(Rival *rival, const Course *course, const SpanList *list, const InputSpan *span, double clock) {
    Run *confirmed = &rival->confirmed;
    const Tick known = confirmed->tick;
    rival->needed = max_i32(rival->needed, span->long_ended ? INT32_MAX : span->from);
    if (confirmed->end != END_NONE || span->long_ended || span->from > known || span->through < known) {
        return;
    }
    span_copy_to_log(list, span, &rival->input);
    const Tick first_press = input_log_next(&rival->input, known, span->through);
    if (rival->shown.tick > known && (first_press < span->through || span->end != END_NONE)) {
        rival->opacity = first_press + 1 < rival->shown.tick ? 0 : rival->opacity; /* so that it is not seen to jump */
        rival->shown = *confirmed;
    }
    run_fly(confirmed, course, &rival->input, span->through);
    run_stop(confirmed, span->end);
    rival->horizon = find_horizon(*confirmed, course);
    rival->opacity = span->through == 0 ? 1 : rival->opacity; /* on the start line */
    /* A longer stretch is a log's, whose end may have waited on the server and tells nothing of the link. */
    const bool is_fresh = span->through > known && span->through - known <= 2 * TICKS_PER_HEARTBEAT;
    if (rival->delay == 0 && (is_fresh || confirmed->end != END_NONE)) {
        begin_playback(rival, is_fresh ? clock - span->through : 0);
    } else if (rival->delay > 0 && span->through > known) {
        note_age(rival, clock - min_i32(first_press, known + TICKS_PER_HEARTBEAT));
    }
}

bool rival_check(Rival *rival, const Course *course, Tick tick, uint16_t hash) {
    if (rival->confirmed.tick != tick || (uint16_t)snapshot_hash(&rival->confirmed) == hash) {
        return true;
    }
    rival_start(rival, course);
    rival->needed = tick;
    return false;
}

/* The delay follows the oldest that news has lately been. News waits for a snapshot, so some is sure to be older than
 * the usual by half the time between two. */
static void adapt_delay(Rival *rival, double elapsed) {
    rival->worst_age -= WORST_AGE_DECAY * elapsed;
    const double wanted = fmax(rival->worst_age, rival->usual_age + TICKS_PER_SNAPSHOT / 2.0) + DELAY_MARGIN;
    rival->delay += fmax(fmin(wanted - rival->delay, MAX_PACE_CHANGE * elapsed), -MAX_PACE_CHANGE * elapsed);
}

RunEvents rival_play(Rival *rival, const Course *course, double clock, double elapsed) {
    if (rival->delay == 0) {
        rival->tick = -1;
        return 0;
    }
    if (rival->confirmed.end == END_NONE) {
        adapt_delay(rival, elapsed);
    }
    rival->tick = clock - rival->delay;
    const double fade_out = fmax(rival->horizon - rival->tick, 0) / FADE_OUT;
    rival->opacity = (float)fmin(fmin(rival->opacity + elapsed / FADE_IN, fade_out), 1);

    Run *shown = &rival->shown;
    const Tick last = rival->confirmed.end != END_NONE ? rival->confirmed.tick : rival->horizon;
    const Tick tick = min_i32((Tick)floor(rival->tick), last);
    const bool is_news = shown->end == END_NONE && tick - shown->tick < OLD_NEWS;
    RunEvents events = run_fly(shown, course, &rival->input, tick);
    if (tick == rival->confirmed.tick && rival->confirmed.end != END_NONE) {
        run_stop(shown, rival->confirmed.end);
        events |= RUN_ENDED;
    }
    return is_news ? events & RIVAL_EVENTS : 0;
}

static bool is_in_a_pipe(const Pose *pose, const Course *course, Tick tick) {
    if (course->mode->pipe == NULL) {
        return false;
    }
    const Bird bird = pose_bird(pose);
    const Pipe pipe = course_pipe_ahead(course, bird.x);
    return bird_alive(&bird) && course_hits(course, &pipe, &bird, tick);
}

void rival_frame(const Rival *rival, const Course *course, BirdFrame *frame) {
    const Run *run = &rival->shown;
    const bool flying = run->end == END_NONE;
    const double ahead = fmax(rival->tick - run->tick, 0);
    Run next = *run;
    run_step(&next, course, input_log_get(&rival->input, run->tick));
    *frame = (BirdFrame){.tick = rival->tick,
                         .pose = pose_between(&run->bird, &next.bird, ahead < 1 ? ahead : 0),
                         .run = *run,
                         .guessed = flying && run->tick >= rival->confirmed.tick,
                         .opacity = rival->opacity};
    if (is_in_a_pipe(&frame->pose, course, run->tick)) {
        /* On its way into a crash, or between two ticks that each clear a corner: it waits at the first. */
        frame->pose = pose_between(&run->bird, &next.bird, 0);
    }
    if (flying && ahead >= 1) {
        /* Unseen, it keeps its pace, for the sake of a camera that follows it. */
        frame->pose.x += (float)(ahead * run->bird.speed_x / WORLD_UNIT);
    }
}

int64_t rival_merit(const Rival *rival, const Course *course, Tick clock) {
    Run run = course->mode->pellets_left != NULL ? rival->shown : rival->confirmed;
    run.bird.x = run.end == END_NONE ? course_x_after(course, run.pipe, &run.bird, clock - run.tick) : run.bird.x;
    return run_standing(&run, course);
}
