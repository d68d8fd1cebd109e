/* The figures here are those of docs/rules.md, written out again in world units and seconds. */
#include "common/sim/mode.h"
#include "tests/unit/common/sim/fixtures.h"

#define EXACTLY 1e-9
#define TO_FOUR_PLACES 0.00005

TEST(classic_has_its_published_numbers) {
    const Rules *rules = rules_find(RULES_CLASSIC, 1);
    REQUIRE(rules != NULL);
    assert_string_equal(rules->name, "classic");
    assert_units(rules->flap_speed * 60, 10, EXACTLY);
    assert_units(rules->gravity * 60 * 60, 35, EXACTLY);
    assert_units(rules->max_fall * 60, 8, EXACTLY);
    assert_units(rules->forward_speed * 60, 3, EXACTLY);
    assert_units(rules->start_y, 0, EXACTLY);
    assert_units(rules->ground, -3.2, EXACTLY);
    assert_units(rules->top, 4.48, EXACTLY);
    assert_units(rules->first_pipe_x, 6.53, EXACTLY);
    assert_units(rules->pipe_spacing, 4, EXACTLY);
    assert_units(rules->pipe_width, 1.2, EXACTLY);
    assert_units(rules->gap, 2.87, EXACTLY);
    assert_units(rules->narrowest_gap, 2.2, EXACTLY);
    assert_units(rules->lowest_centre, -1.04, EXACTLY);
    assert_units(rules->highest_centre, 2.32, EXACTLY);
    assert_units(rules->bird_width, 0.78, EXACTLY);
    assert_units(rules->bird_height, 0.55, EXACTLY);
}

TEST(cruise_has_its_published_numbers) {
    const Rules *rules = rules_find(RULES_CRUISE, 1);
    REQUIRE(rules != NULL);
    assert_string_equal(rules->name, "cruise");
    assert_units(rules->flap_speed * 60, 9.28, EXACTLY);
    assert_units(rules->gravity * 60 * 60, 38.4, EXACTLY);
    assert_units(rules->forward_speed * 60, 1.6, EXACTLY);
    assert_units(rules->start_y, 0.1333, TO_FOUR_PLACES);
    assert_units(rules->ground, -4, EXACTLY);
    assert_units(rules->top, 4, EXACTLY);
    assert_units(rules->first_pipe_x, 6, EXACTLY);
    assert_units(rules->pipe_spacing, 4.16, EXACTLY);
    assert_units(rules->pipe_width, 0.5333, TO_FOUR_PLACES);
    assert_units(rules->gap, 2.2667, TO_FOUR_PLACES);
    assert_units(rules->narrowest_gap, 1.75, EXACTLY);
    assert_units(rules->lowest_centre, -1.7333, TO_FOUR_PLACES);
    assert_units(rules->highest_centre, 1.7333, TO_FOUR_PLACES);
    assert_units(rules->bird_width, 0.6667, TO_FOUR_PLACES);
    assert_units(rules->bird_height, 0.5333, TO_FOUR_PLACES);
}

TEST(a_flap_gains_the_heights_in_the_table) {
    static const Tick TICKS[] = {1, 10, 17, 30, 31, 40};
    static const double HEIGHTS[RULES_COUNT][LENGTH_OF(TICKS)] = {
        [RULES_CLASSIC] = {0.1618, 1.1806, 1.4285, 0.6250, 0.4952, -0.7048},
        [RULES_CRUISE] = {0.1493, 1.0133, 1.0880, -0.1600, -0.3307, -2.3467},
        [RULES_WILD] = {0.1618, 1.1806, 1.4285, 0.6250, 0.4952, -0.7048},
    };
    for (RulesId id = 0; id < RULES_COUNT; id++) {
        const Course course = survival(id, 1);
        Run run = run_start(&course);
        for (size_t i = 0; i < LENGTH_OF(TICKS); i++) {
            while (run.tick < TICKS[i]) {
                run_step(&run, &course, run.tick == 0);
            }
            assert_units(run.bird.y - course.rules->start_y, HEIGHTS[id][i], 0.002);
            assert_int_equal(run.bird.x, TICKS[i] * course.rules->forward_speed);
        }
    }
}

TEST(only_classic_limits_the_fall) {
    assert_units(after_a_flap(rules_latest(RULES_CLASSIC), 120).speed_y * 60, -8, EXACTLY);
    assert_units(after_a_flap(rules_latest(RULES_CRUISE), 120).speed_y * 60, 9.28 - 2 * 38.4, EXACTLY);
}

TEST(a_setup_that_this_build_does_not_know_makes_no_course) {
    const Setup unknown[] = {
        {.mode = MODE_COUNT, .rules = RULES_CLASSIC, .rules_version = 1},
        {.mode = MODE_SURVIVAL, .rules = RULES_COUNT, .rules_version = 1},
        {.mode = MODE_SURVIVAL, .rules = RULES_CLASSIC, .rules_version = 0},
        {.mode = MODE_SURVIVAL, .rules = RULES_CRUISE, .rules_version = rules_latest(RULES_CRUISE)->version + 1},
    };
    for (size_t i = 0; i < LENGTH_OF(unknown); i++) {
        Course course;
        assert_false(course_init(&course, unknown[i]));
    }
}

TEST(every_mode_and_rule_set_is_in_its_own_row) {
    for (ModeId id = 0; id < MODE_COUNT; id++) {
        assert_int_equal(mode_get(id)->id, id);
    }
    for (RulesId id = 0; id < RULES_COUNT; id++) {
        assert_int_equal(rules_latest(id)->id, id);
    }
}

RUN_TESTS(CASE(classic_has_its_published_numbers), CASE(cruise_has_its_published_numbers),
          CASE(a_flap_gains_the_heights_in_the_table), CASE(only_classic_limits_the_fall),
          CASE(a_setup_that_this_build_does_not_know_makes_no_course), CASE(every_mode_and_rule_set_is_in_its_own_row))
