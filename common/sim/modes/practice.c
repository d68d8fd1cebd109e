/* Practice: Survival for someone who has never flown. It waits for the first press, and begins with gaps that are
 * hard to miss. */
#include "common/sim/modes/practice.h"

#include "common/sim/mode.h"

enum {
    FIRST_STUB = WORLD_UNIT / 2, /* how far the first pipe stands out from the ground and from the top */
    EASING_PIPES = 16,
    CATCH_HEIGHT = 3 * WORLD_UNIT / 2,
    OWN_APPROACH = 3 * WORLD_UNIT / 2, /* the stretch before the first pipe that is flown with no help */
};

Pipe practice_pipe(const Course *course, int32_t index) {
    const Rules *rules = course->rules;
    Pipe pipe = course_plain_pipe(course, index);
    pipe.gap = blend_i32(rules->top - rules->ground - 2 * FIRST_STUB, pipe.gap, index, EASING_PIPES);
    pipe.centre = blend_i32((rules->top + rules->ground) / 2, pipe.centre, index, EASING_PIPES);
    pipe.slide = blend_i32(0, pipe.slide, index, EASING_PIPES);
    pipe.gape = blend_i32(0, pipe.gape, index, EASING_PIPES);
    pipe.rise = blend_i32(0, pipe.rise, index, EASING_PIPES);
    return pipe;
}

void practice_hold(Run *run, const Course *course) {
    Bird *bird = &run->bird;
    if (bird->state == BIRD_IDLE) {
        bird->speed_x = 0;
    } else if (bird->state == BIRD_FLYING && bird->speed_x == 0) {
        bird->speed_x = course->rules->forward_speed;
    }
}

/* Most beginners meet the ground before they meet a pipe, and learn nothing from it. */
RunEvents practice_help(Run *run, const Course *course) {
    const Rules *rules = course->rules;
    Bird *bird = &run->bird;
    practice_hold(run, course);
    if (bird->state == BIRD_FLYING && bird->x < rules->first_pipe_x - OWN_APPROACH && bird->speed_y < 0 &&
        bird->y < rules->ground + CATCH_HEIGHT) {
        bird_flap(bird, rules);
        return RUN_FLAPPED;
    }
    return 0;
}

static RunEvents practice_step(Run *run, const Course *course, Press press) {
    const RunEvents events = survival_step(run, course, press);
    return events | practice_help(run, course);
}

const Mode PRACTICE_MODE = {
    .id = MODE_PRACTICE,
    .name = "practice",
    .title = "Practice",
    .lesson = "Wide gaps that narrow as you go. Nobody is watching.",
    .practice = MODE_PRACTICE,
    .countdown = 0,
    .alone = true,
    .solo = true,
    .waits = true,
    .pipe_points = 1,
    .pipe = practice_pipe,
    .start = practice_hold,
    .step = practice_step,
    .merit = survival_merit,
};
