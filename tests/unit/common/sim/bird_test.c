#include "tests/unit/common/sim/fixtures.h"

static void assert_on_its_arc(const Bird *bird, const Rules *rules) {
    const Bird known = bird_on_arc(rules, bird->arc, bird->arc_y, bird->arc_age);
    assert_int_equal(known.y, bird->y);
    assert_int_equal(known.speed_y, bird->speed_y);
    assert_int_equal(known.state, bird->state);
    /* A fall starts from the tilt of the crash, which its arc does not tell. */
    if (bird->arc != ARC_FALL) {
        assert_int_equal(known.tilt, bird->tilt);
    }
}

TEST(an_arc_gives_the_same_bird_as_stepping) {
    uint32_t seen[ARC_FALL + 1] = {0};
    for (uint64_t seed = 0; seed < 400; seed++) {
        const Course course = survival((RulesId)(seed % RULES_COUNT), seed);
        Random random = {seed};
        const int32_t eagerness = random_between(&random, 0, 15);
        Run run = run_start(&course);
        while (run.end == END_NONE) {
            const RunEvents events = run_step(&run, &course, random_between(&random, 0, 99) < eagerness);
            /* On the tick of a crash near the ground, the arc already says what the next step will. */
            if ((events & RUN_CRASHED) == 0) {
                assert_on_its_arc(&run.bird, course.rules);
            }
            seen[run.bird.arc]++;
        }
    }
    for (Arc arc = ARC_GLIDE; arc <= ARC_FALL; arc++) {
        assert_true(seen[arc] > 100);
    }
}

TEST(a_flap_sets_the_speed_whatever_it_was) {
    const Rules *rules = rules_latest(RULES_CLASSIC);
    for (Tick age = 0; age < 60; age++) {
        Bird bird = bird_on_arc(rules, ARC_FLAP, 0, age);
        bird_flap(&bird, rules);
        assert_int_equal(bird.speed_y, rules->flap_speed);
    }
}

TEST(the_nose_goes_from_30_degrees_up_to_steeply_down) {
    for (RulesId id = 0; id < RULES_COUNT; id++) {
        const Rules *rules = rules_latest(id);
        Bird bird = bird_at(rules, 0, 0);
        assert_int_equal(bird.tilt, 0);
        bird_flap(&bird, rules);
        bird_move(&bird, rules);
        assert_int_equal(bird.tilt, 30);
        for (Tick age = 1; age < 45; age++) {
            const Degrees before = bird.tilt;
            bird_move(&bird, rules);
            assert_between(bird.tilt - before, -12, 0);
        }
        assert_between(bird.tilt, -90, -45);
    }
}

TEST(the_flap_height_is_the_top_of_the_arc) {
    assert_units(bird_flap_height(rules_latest(RULES_CLASSIC)), 10.0 * 10 / (2 * 35), 0.0001);
    assert_units(bird_flap_height(rules_latest(RULES_CRUISE)), 9.28 * 9.28 / (2 * 38.4), 0.0001);
}

RUN_TESTS(CASE(an_arc_gives_the_same_bird_as_stepping), CASE(a_flap_sets_the_speed_whatever_it_was),
          CASE(the_nose_goes_from_30_degrees_up_to_steeply_down), CASE(the_flap_height_is_the_top_of_the_arc))
