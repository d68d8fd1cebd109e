#include "common/sim/modes/sprint.h"

#include "common/sim/mode.h"
#include "common/sim/modes/flight.h"
#include "common/sim/modes/practice.h"
#include "common/sim/modes/restart.h"

enum {
    /* A dead-centre ring gains this share of what is left to the cap. It is small, so that the cap is never quite
     * reached and precision counts to the last ring. */
    BEST_GAIN_PERCENT = 22,
    KEPT_AFTER_MISS_PERCENT = 50,
};

Length sprint_ring_radius(const Rules *rules) {
    return bird_flap_height(rules) * 2 / 5;
}

Length sprint_finish_x(const Rules *rules) {
    return rules->first_pipe_x + (SPRINT_PIPES - 1) * rules->pipe_spacing;
}

static RunEvents pass_ring(Run *run, const Rules *rules) {
    SprintRun *sprint = &run->sprint;
    const Length radius = sprint_ring_radius(rules);
    const Length miss = abs_i32(run->bird.y - pipe_opening(&run->pipe, rules, run->tick).centre);
    sprint->nearness = miss < radius ? 100 - miss * 100 / radius : 0;
    if (sprint->nearness > 0) {
        const int32_t gain = (SPRINT_FULL_BOOST - sprint->boost) * BEST_GAIN_PERCENT * sprint->nearness;
        sprint->boost += (gain + 9999) / 10000;
    } else {
        sprint->boost = sprint->boost * KEPT_AFTER_MISS_PERCENT / 100;
    }
    run->bird.speed_x = rules->forward_speed * (PACE_STEPS + sprint->boost) / PACE_STEPS;
    return sprint->nearness > 0 ? RUN_RING : RUN_RING_MISSED;
}

/* The line was crossed part of the way through the tick. */
static void finish(Run *run, const Rules *rules) {
    const int64_t speed = run->bird.speed_x;
    const int64_t distance = run->tick * speed - (run->bird.x - sprint_finish_x(rules));
    run->hundredths = (int32_t)(distance * 100 / (speed * TICKS_PER_SECOND));
    run->end = END_FINISHED;
}

static RunEvents sprint_step(Run *run, const Course *course, Press press) {
    RunEvents events = flight_step(run, course, press);
    if (run->passed == SPRINT_PIPES) {
        finish(run, course->rules);
        return events;
    }
    if ((events & RUN_SCORED) != 0) {
        events |= pass_ring(run, course->rules);
    } else if ((events & RUN_CRASHED) != 0) {
        run->sprint.boost = 0;
    }
    run->end = run->tick >= SPRINT_LIMIT ? END_OUT_OF_TIME : END_NONE;
    return events | restart_when_due(run, course);
}

static int64_t sprint_merit(const Run *run) {
    return run->end == END_FINISHED ? MERIT_OF_FINISHING - run->hundredths : run->bird.x;
}

static const MedalTargets SPRINT_MEDALS[RULES_COUNT] = {
    [RULES_CLASSIC] = {RECORD_OF_SECONDS(42), RECORD_OF_SECONDS(34), RECORD_OF_SECONDS(28)},
    [RULES_CRUISE] = {RECORD_OF_SECONDS(76), RECORD_OF_SECONDS(60), RECORD_OF_SECONDS(51)},
    [RULES_WILD] = {RECORD_OF_SECONDS(38), RECORD_OF_SECONDS(31), RECORD_OF_SECONDS(25)},
};

const Mode SPRINT_MODE = {
    .id = MODE_SPRINT,
    .name = "sprint",
    .title = "Sprint",
    .lesson = "First past pipe 30. Rings speed you up, and a crash only costs a second.",
    .practice = MODE_SPRINT_PRACTICE,
    .medals = SPRINT_MEDALS,
    .par = 10,
    .countdown = USUAL_COUNTDOWN,
    .closes_after = 20 * TICKS_PER_SECOND,
    .pipe_points = 1,
    .pipe = course_plain_pipe,
    .step = sprint_step,
    .merit = sprint_merit,
};

static RunEvents sprint_practice_step(Run *run, const Course *course, Press press) {
    const RunEvents events = sprint_step(run, course, press);
    return events | practice_help(run, course);
}

const Mode SPRINT_PRACTICE_MODE = {
    .id = MODE_SPRINT_PRACTICE,
    .name = "sprint-practice",
    .title = "Sprint practice",
    .lesson = "Rings in wide gaps, and the bird waits for you after a crash.",
    .practice = MODE_SPRINT_PRACTICE,
    .alone = true,
    .solo = true,
    .waits = true,
    .pipe_points = 1,
    .pipe = practice_pipe,
    .start = practice_hold,
    .step = sprint_practice_step,
    .merit = sprint_merit,
};
