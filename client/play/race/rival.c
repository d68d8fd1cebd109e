#include "client/play/race/rival.h"

#include <math.h>
#include <string.h>

#include "client/play/race/pose.h"
#include "common/sim/mode.h"
#include "common/sim/modes/restart.h"

/* All in ticks. */
#define FADE_OUT 3.0
#define FADE_IN 8.0
#define DELAY_MARGIN (FADE_OUT + 1.0)
#define MAX_WAIT_FOR_NEWS 18.0 /* beyond its usual age: a longer gap is faded, not waited for */
#define MAX_PACE_CHANGE 0.1    /* of the playback, while the delay adapts */
#define WORST_AGE_DECAY 0.02
#define USUAL_AGE_SPAN 60.0

enum {
    JOIN_TOLERANCE = 2 * HEIGHT_STEP,
    BEND_TOLERANCE = WORLD_UNIT / 20, /* a change of speed may be placed a tick out */
    MAX_NUDGE = 8 * HEIGHT_STEP,
};

static Stretch *newest(Rival *rival) {
    return &rival->stretches[rival->count - 1];
}

static Length x_in(const Stretch *stretch, Tick tick) {
    return stretch->x + stretch->speed_x * (tick - stretch->to);
}

/* Adds the ticks from `from` to `to`, with the arc of one stretch and the forward motion of another. */
static void append(Rival *rival, const Stretch *arc, const Stretch *motion, Tick from, Tick to) {
    Stretch piece = *arc;
    piece.from = from;
    piece.to = to;
    piece.x = x_in(motion, to);
    piece.speed_x = motion->speed_x;
    Stretch *last = newest(rival);
    if (last->to == from && last->arc == piece.arc && last->arc_began == piece.arc_began &&
        last->speed_x == piece.speed_x) {
        piece.from = last->from;
        *last = piece;
        return;
    }
    if (rival->count == RIVAL_STRETCHES) {
        memmove(rival->stretches, rival->stretches + 1, --rival->count * sizeof piece);
    }
    rival->stretches[rival->count++] = piece;
}

static Bird bird_in(const Stretch *stretch, const Rules *rules, Tick tick) {
    Bird bird = bird_on_arc(rules, stretch->arc, stretch->arc_y, min_i32(tick - stretch->arc_began, 2 * MAX_ARC_AGE));
    bird.x = x_in(stretch, tick);
    bird.speed_x = stretch->speed_x;
    return bird;
}

/* A flap in between would have left the bird higher than the old arc does, with two exceptions: a glider comes back
 * down to its level after a whole flap, and a bird that met the top may be anywhere. */
static bool leads_into(const Stretch *old, const Stretch *next, const Rules *rules) {
    const Tick gap = next->from - old->to;
    const bool level = old->arc == ARC_GLIDE;
    if (gap > (level ? rules->flap_speed / rules->gravity : MAX_ARC_AGE)) {
        return false;
    }
    for (Tick tick = old->to + 1; tick < next->from && !rules->top_crashes; tick++) {
        if (bird_in(old, rules, tick).y > rules->top - rules->bird_height / 2 + JOIN_TOLERANCE) {
            return false;
        }
    }
    const Length y = bird_in(old, rules, next->from).y;
    return next->arc == ARC_BUMP ? y + JOIN_TOLERANCE >= next->arc_y : abs_i32(y - next->arc_y) <= JOIN_TOLERANCE;
}

/* The first tick on which the stretch's motion has the bird at or past `x`. */
static Tick tick_reaching(const Stretch *stretch, Length x) {
    return stretch->to + (Tick)ceil((double)(x - stretch->x) / stretch->speed_x);
}

/* A flying bird changes speed only as it passes a pipe, so its new speed is known back to the last one. */
static Tick speed_known_from(const Stretch *next, const Course *course, Tick earliest) {
    const int32_t passed = course_pipes_passed(course, next->x);
    if (next->speed_x == 0 || passed == 0) {
        return next->speed_x == 0 ? next->from : earliest;
    }
    return clamp_i32(tick_reaching(next, course_plain_pipe(course, passed - 1).x), earliest, next->to);
}

static void link_up(Rival *rival, const Course *course, const Stretch *next) {
    const Stretch old = *newest(rival);
    const bool same_arc = next->arc == old.arc && next->arc_began == old.arc_began;
    if (old.arc == ARC_FALL && next->arc == ARC_GLIDE && next->from - old.arc_began <= RESTART_TICKS) {
        append(rival, &old, &old, old.to, next->from);
        append(rival, next, next, next->from, next->to);
        return;
    }
    const bool same_motion = next->speed_x == old.speed_x && abs_i32(x_in(&old, next->to) - next->x) <= JOIN_TOLERANCE;
    const Tick bend = same_motion ? old.to : speed_known_from(next, course, old.to);
    if (!(same_arc || leads_into(&old, next, course->rules)) ||
        abs_i32(x_in(&old, bend) - x_in(next, bend)) > BEND_TOLERANCE) {
        append(rival, next, next, max_i32(next->from, bend), next->to);
        return;
    }
    const Tick first = min_i32(bend, next->from);
    const Tick second = max_i32(bend, next->from);
    append(rival, &old, &old, old.to, first);
    append(rival, bend < next->from ? &old : next, bend < next->from ? next : &old, first, second);
    append(rival, next, next, second, next->to);
}

void rival_sight(Rival *rival, const Course *course, const Sighting *sighting) {
    const Rules *rules = course->rules;
    if (!rival->seen) {
        *rival = (Rival){.seen = true, .opacity = sighting->tick == 0 ? 1.0F : 0.0F, .count = 1};
        rival->stretches[0] = (Stretch){.arc = ARC_GLIDE, .arc_y = rules->start_y, .speed_x = rules->forward_speed};
    }
    const Tick known = newest(rival)->to;
    if (sighting->tick >= known && rival->end == END_NONE) {
        rival->end = sighting->end;
        rival->has_score = sighting->has_score;
        rival->score = sighting->score;
        rival->hundredths = sighting->hundredths;
    }
    if (sighting->tick > known) {
        const Tick began = sighting->tick - sighting->arc_age;
        const Speed speed = rules->forward_speed * (PACE_STEPS + sighting->boost) / PACE_STEPS;
        link_up(rival, course,
                &(Stretch){.from = max_i32(began, known),
                           .to = sighting->tick,
                           .arc = sighting->arc,
                           .arc_began = began,
                           .arc_y = sighting->arc_y,
                           .x = sighting->lead + sighting->tick * rules->forward_speed,
                           .speed_x = sighting->arc == ARC_FALL ? 0 : speed});
    }
}

static int32_t score_at(const Rival *rival, const Course *course, Length x) {
    return rival->has_score ? rival->score : course_pipes_passed(course, x) * course->mode->pipe_points;
}

/* The stretch that holds `tick`, or else the nearest before it. */
static const Stretch *stretch_at(const Rival *rival, double tick) {
    uint32_t index = rival->count - 1;
    while (index > 0 && rival->stretches[index].from > tick) {
        index--;
    }
    return &rival->stretches[index];
}

/* How many ticks on from the one being shown are known without a break. */
static double known_ahead(const Rival *rival) {
    const Stretch *stretch = stretch_at(rival, rival->tick);
    const Stretch *last = &rival->stretches[rival->count - 1];
    if (fmax(rival->tick, 0) < stretch->from) {
        return 0;
    }
    while (stretch < last && stretch[1].from == stretch->to) {
        stretch++;
    }
    return stretch == last && rival->end != END_NONE ? INFINITY : fmax(stretch->to - rival->tick, 0);
}

/* The delay follows the oldest that the news has lately been, so that playback seldom runs out. */
static void adapt_delay(Rival *rival, double clock, double elapsed) {
    const double age = fmax(clock - newest(rival)->to, 0);
    if (rival->delay == 0 || newest(rival)->to == 0) {
        rival->usual_age = age;
        rival->worst_age = age + TICKS_PER_UPDATE; /* an input may just miss a snapshot, and none has yet */
        rival->delay = rival->worst_age + DELAY_MARGIN;
        return;
    }
    const double bounded_age = fmin(age, rival->usual_age + MAX_WAIT_FOR_NEWS);
    rival->usual_age += (bounded_age - rival->usual_age) * fmin(elapsed / USUAL_AGE_SPAN, 1);
    rival->worst_age = fmax(bounded_age, rival->worst_age - WORST_AGE_DECAY * elapsed);
    const double change = rival->worst_age + DELAY_MARGIN - rival->delay;
    rival->delay += fmax(fmin(change, MAX_PACE_CHANGE * elapsed), -MAX_PACE_CHANGE * elapsed);
}

RunEvents rival_play(Rival *rival, double clock, double elapsed) {
    if (rival->end == END_NONE) {
        adapt_delay(rival, clock, elapsed);
    }
    rival->tick = clock - rival->delay;
    rival->opacity = (float)fmin(fmin(rival->opacity + elapsed / FADE_IN, known_ahead(rival) / FADE_OUT), 1);

    const bool crashed = stretch_at(rival, rival->tick)->arc == ARC_FALL;
    const bool ended = rival->end != END_NONE && rival->tick >= newest(rival)->to;
    const RunEvents events =
        (crashed && !rival->shown_crashed ? RUN_CRASHED : 0U) | (ended && !rival->shown_ended ? RUN_ENDED : 0U);
    rival->shown_crashed = crashed;
    rival->shown_ended = ended;
    return events;
}

/* Heights come rounded, so a bird that only just cleared a pipe can seem to graze it. False if no nudge clears it. */
static bool clear_of_pipes(Pose *pose, const Course *course) {
    const Bird bird = pose_bird(pose);
    const Pipe pipe = course_pipe_ahead(course, bird.x);
    for (Length nudge = 0; nudge <= MAX_NUDGE; nudge += HEIGHT_STEP) {
        Pose nudged = *pose;
        nudged.y += (float)(bird.y < pipe.centre ? nudge : -nudge) / WORLD_UNIT;
        const Bird tried = pose_bird(&nudged);
        if (!bird_alive(&bird) || !course_hits(course, &pipe, &tried)) {
            *pose = nudged;
            return true;
        }
    }
    return false;
}

void rival_frame(const Rival *rival, const Course *course, BirdFrame *frame) {
    const Stretch *stretch = stretch_at(rival, rival->tick);
    const double tick = fmax(fmin(rival->tick, stretch->to), stretch->from);
    const Bird before = bird_in(stretch, course->rules, (Tick)tick);
    const Bird after = bird_in(stretch, course->rules, (Tick)tick + 1);
    *frame = (BirdFrame){.tick = rival->tick,
                         .pose = pose_between(&before, &after, tick - floor(tick)),
                         .opacity = rival->opacity,
                         .end = rival->shown_ended ? rival->end : END_NONE,
                         .score = score_at(rival, course, before.x),
                         .hundredths = rival->shown_ended ? rival->hundredths : 0};
    if (!clear_of_pipes(&frame->pose, course)) {
        /* On its way into a crash, or between two ticks that each clear a corner: it waits at the first. */
        frame->pose = pose_between(&before, &after, 0);
        frame->opacity = clear_of_pipes(&frame->pose, course) ? frame->opacity : 0;
    }
    if (rival->tick > stretch->to && !rival->shown_ended) {
        /* Unseen, it keeps its pace, for the sake of a camera that follows it. */
        frame->pose.x += (float)((rival->tick - stretch->to) * stretch->speed_x / WORLD_UNIT);
    }
}

Run rival_projected(const Rival *rival, const Course *course, Tick clock) {
    const Stretch *stretch = &rival->stretches[rival->count - 1];
    Run run = {.tick = stretch->to, .end = rival->end, .bird = bird_in(stretch, course->rules, stretch->to)};
    if (rival->end == END_NONE) {
        run.bird.x += stretch->speed_x * (clock - stretch->to);
    }
    run.score = score_at(rival, course, run.bird.x);
    run.hundredths = rival->hundredths;
    return run;
}
