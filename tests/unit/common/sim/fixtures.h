/* Courses and flights that several of the simulation's tests use. */
#pragma once

#include "common/sim/autopilot.h"
#include "common/sim/mode.h"
#include "tests/support/test.h"

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Holds a length to a figure in world units. */
#define assert_units(length, units, within) \
    assert_between((double)(length) / WORLD_UNIT, (units) - (within), (units) + (within))

static inline Course course_of(ModeId mode, RulesId rules, uint64_t seed) {
    Course course;
    REQUIRE(course_init(&course, setup_new(mode, rules, seed)));
    return course;
}

static inline Course survival(RulesId rules, uint64_t seed) {
    return course_of(MODE_SURVIVAL, rules, seed);
}

/* Flies on autopilot until `ticks` or the end of the run, and logs the input. */
static inline Run flown(const Course *course, uint32_t skill, Tick ticks, InputLog *input) {
    *input = (InputLog){0};
    Autopilot pilot = autopilot_new(skill, course->seed + 1);
    Run run = run_start(course);
    while (run.tick < ticks && run.end == END_NONE) {
        const Press press = autopilot_press(&pilot, &run, course);
        input_log_set(input, run.tick, press);
        run_step(&run, course, press);
    }
    return run;
}

static inline Bird after_a_flap(const Rules *rules, Tick ticks) {
    Bird bird = bird_at(rules, 0, 0);
    bird_flap(&bird, rules);
    while (ticks-- > 0) {
        bird_move(&bird, rules);
    }
    return bird;
}
