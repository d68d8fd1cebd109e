#include "tests/unit/common/sim/fixtures.h"

enum {
    COURSES = 24,
    TWO_MINUTES = 120 * TICKS_PER_SECOND,
};

static double mean_score(RulesId rules, uint32_t skill) {
    int32_t total = 0;
    for (uint64_t seed = 0; seed < COURSES; seed++) {
        const Course course = survival(rules, seed);
        InputLog input;
        total += flown(&course, skill, TWO_MINUTES, &input).score;
    }
    return (double)total / COURSES;
}

TEST(better_skill_flies_further) {
    static const uint32_t SKILLS[] = {0, 40, 80};
    for (RulesId id = 0; id < RULES_COUNT; id++) {
        double before = 0;
        for (size_t i = 0; i < LENGTH_OF(SKILLS); i++) {
            const double score = mean_score(id, SKILLS[i]);
            print_message("%s, skill %u: %.1f pipes\n", rules_latest(id)->name, SKILLS[i], score);
            assert_true(score > before * 1.2);
            before = score;
        }
    }
}

TEST(top_skill_outlasts_the_narrowing_at_six_flaps_a_second_or_fewer) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        const Course course = survival((RulesId)(seed % RULES_COUNT), seed);
        InputLog input;
        const Run run = flown(&course, MAX_SKILL, TWO_MINUTES, &input);
        assert_int_equal(run.bird.state, BIRD_FLYING);
        for (Tick start = 0; start < run.tick; start++) {
            int32_t flaps = 0;
            for (Tick tick = start; tick < start + TICKS_PER_SECOND; tick++) {
                flaps += input_log_get(&input, tick) == PRESS_FLAP;
            }
            assert_between(flaps, 0, 6);
        }
    }
}

TEST(its_flight_comes_from_its_input_alone) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        const Course course = survival((RulesId)(seed % RULES_COUNT), seed);
        InputLog input;
        const Run run = flown(&course, 10, MAX_RUN_TICKS, &input);
        Run again = run_start(&course);
        run_fly(&again, &course, &input, MAX_RUN_TICKS);
        assert_int_equal(run.end, END_CRASHED);
        assert_int_equal(run_hash(&again), run_hash(&run));
    }
}

static uint64_t hash_after_five_seconds(const Course *course, uint64_t pilot_seed) {
    Autopilot pilot = autopilot_new(30, pilot_seed);
    Run run = run_start(course);
    for (Tick tick = 0; tick < 5 * TICKS_PER_SECOND; tick++) {
        run_step(&run, course, autopilot_press(&pilot, &run, course));
    }
    return run_hash(&run);
}

TEST(pilots_fly_alike_only_with_the_same_seed) {
    const Course course = survival(RULES_CLASSIC, 1);
    assert_int_equal(hash_after_five_seconds(&course, 1), hash_after_five_seconds(&course, 1));
    assert_int_not_equal(hash_after_five_seconds(&course, 1), hash_after_five_seconds(&course, 2));
}

RUN_TESTS(CASE(better_skill_flies_further), CASE(top_skill_outlasts_the_narrowing_at_six_flaps_a_second_or_fewer),
          CASE(its_flight_comes_from_its_input_alone), CASE(pilots_fly_alike_only_with_the_same_seed))
