#include "tests/unit/common/sim/fixtures.h"

TEST(a_flap_sets_the_speed_whatever_it_was) {
    const Rules *rules = rules_latest(RULES_CLASSIC);
    for (Tick age = 0; age < 60; age++) {
        Bird bird = after_a_flap(rules, age);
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

RUN_TESTS(CASE(a_flap_sets_the_speed_whatever_it_was), CASE(the_nose_goes_from_30_degrees_up_to_steeply_down),
          CASE(the_flap_height_is_the_top_of_the_arc))
