/* Survival: one life, and the furthest bird wins. */
#include "common/sim/mode.h"
#include "common/sim/modes/flight.h"

enum {
    NARROWING_STARTS = 30 * TICKS_PER_SECOND,
    NARROWING_TICKS = 90 * TICKS_PER_SECOND,
};

Pipe survival_pipe(const Course *course, int32_t index) {
    const Rules *rules = course->rules;
    Pipe pipe = course_plain_pipe(course, index);
    const Tick reached = pipe.x / rules->forward_speed;
    const Length lost = blend_i32(0, rules->gap - rules->narrowest_gap, reached - NARROWING_STARTS, NARROWING_TICKS);
    pipe.gap = max_i32(pipe.gap - lost, rules->narrowest_gap);
    return pipe;
}

RunEvents survival_step(Run *run, const Course *course, Press press) {
    const RunEvents events = flight_step(run, course, press);
    if (run->bird.state == BIRD_DOWN || run->tick >= MAX_RUN_TICKS) {
        run->end = bird_alive(&run->bird) ? END_FINISHED : END_CRASHED;
    }
    return events;
}

/* Every bird flies at one speed, so equal distances are equal ticks. Crossing the line beats crashing on it. */
int64_t survival_merit(const Run *run) {
    return (int64_t)run->bird.x + (run->end == END_FINISHED ? 1 : 0);
}

const MedalTargets SURVIVAL_MEDALS[RULES_COUNT] = {
    [RULES_CLASSIC] = {5, 25, 70},
    [RULES_CRUISE] = {3, 10, 28},
    [RULES_WILD] = {6, 25, 60},
};

const Mode SURVIVAL_MODE = {
    .id = MODE_SURVIVAL,
    .name = "survival",
    .title = "Survival",
    .lesson = "One life. The furthest bird wins.",
    .practice = MODE_PRACTICE,
    .medals = SURVIVAL_MEDALS,
    .par = 5,
    .countdown = USUAL_COUNTDOWN,
    .pipe_points = 1,
    .pipe = survival_pipe,
    .step = survival_step,
    .merit = survival_merit,
};
