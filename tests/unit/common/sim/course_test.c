#include "tests/unit/common/sim/fixtures.h"

enum {
    BINS = 20,
    DRAWS = 10000,
};

/* Chance alone exceeds this once in a thousand, with 19 degrees of freedom. The seeds are fixed. */
#define CHI_SQUARED_LIMIT 43.8

static void count_centre(uint32_t bins[BINS], const Rules *rules, Length centre) {
    assert_between(centre, rules->lowest_centre, rules->highest_centre);
    bins[(centre - rules->lowest_centre) * BINS / (rules->highest_centre - rules->lowest_centre + 1)]++;
}

static double chi_squared(const uint32_t bins[BINS]) {
    const double expected = (double)DRAWS / BINS;
    double sum = 0;
    for (size_t i = 0; i < BINS; i++) {
        sum += (bins[i] - expected) * (bins[i] - expected) / expected;
    }
    return sum;
}

TEST(gaps_are_uniform_along_a_course_and_across_neighbouring_seeds) {
    for (RulesId id = RULES_CLASSIC; id <= RULES_CRUISE; id++) {
        const Course course = survival(id, 7);
        uint32_t along[BINS] = {0};
        uint32_t across[BINS] = {0};
        for (int32_t i = 0; i < DRAWS; i++) {
            const Course other = survival(id, (uint64_t)i);
            count_centre(along, course.rules, course_pipe(&course, i).centre);
            count_centre(across, course.rules, course_pipe(&other, 0).centre);
        }
        assert_between(chi_squared(along), 0, CHI_SQUARED_LIMIT);
        assert_between(chi_squared(across), 0, CHI_SQUARED_LIMIT);
    }
}

TEST(a_pipe_comes_from_the_seed_and_its_index_alone) {
    const Course course = survival(RULES_CLASSIC, 99);
    const Course twin = survival(RULES_CLASSIC, 99);
    Pipe pipes[100];
    for (int32_t i = 0; i < 100; i++) {
        pipes[i] = course_pipe(&course, i);
        assert_units(pipes[i].x, 6.53 + 4 * i, 1e-9);
    }
    for (int32_t i = 99; i >= 0; i--) {
        const Pipe pipe = course_pipe(&twin, i);
        assert_memory_equal(&pipe, &pipes[i], sizeof pipe);
    }
}

TEST(every_bit_of_the_seed_makes_another_course_and_not_a_shifted_one) {
    const Course course = survival(RULES_CLASSIC, 0);
    for (uint32_t bit = 0; bit < 64; bit++) {
        const Course other = survival(RULES_CLASSIC, UINT64_C(1) << bit);
        int32_t shared = 0;
        for (int32_t i = 0; i < 16 * 16; i++) {
            shared += course_pipe(&course, i / 16).centre == course_pipe(&other, i % 16).centre;
        }
        assert_between(shared, 0, 1);
    }
}

TEST(in_survival_the_gap_narrows_from_30_seconds_to_two_minutes) {
    for (RulesId id = 0; id < RULES_COUNT; id++) {
        const Course course = survival(id, 1);
        const Rules *rules = course.rules;
        for (int32_t i = 1; i < 500; i++) {
            const Pipe pipe = course_pipe(&course, i);
            const Tick reached = pipe.x / rules->forward_speed;
            if (pipe.piece != PIECE_NONE || course_pipe(&course, i - 1).piece != PIECE_NONE) {
                continue;
            }
            if (reached <= 30 * 60) {
                assert_int_equal(pipe.gap, rules->gap);
            } else if (reached >= 120 * 60) {
                assert_int_equal(pipe.gap, rules->narrowest_gap);
            } else {
                assert_between(course_pipe(&course, i - 1).gap - pipe.gap, 1, WORLD_UNIT / 50.0);
            }
        }
    }
}

TEST(a_level_bird_fits_a_gap_to_within_a_thousandth) {
    for (RulesId id = 0; id < RULES_COUNT; id++) {
        const Course course = survival(id, 5);
        const Pipe pipe = course_pipe(&course, 2);
        const Length room = (pipe.gap - course.rules->bird_height) / 2;
        for (int32_t side = -1; side <= 1; side += 2) {
            const Bird clear = bird_at(course.rules, pipe.x, pipe.centre + side * (room - WORLD_UNIT / 1000));
            const Bird touching = bird_at(course.rules, pipe.x, pipe.centre + side * (room + WORLD_UNIT / 1000));
            assert_false(course_hits(&course, &pipe, &clear, 0));
            assert_true(course_hits(&course, &pipe, &touching, 0));
        }
    }
}

RUN_TESTS(CASE(gaps_are_uniform_along_a_course_and_across_neighbouring_seeds),
          CASE(a_pipe_comes_from_the_seed_and_its_index_alone),
          CASE(every_bit_of_the_seed_makes_another_course_and_not_a_shifted_one),
          CASE(in_survival_the_gap_narrows_from_30_seconds_to_two_minutes),
          CASE(a_level_bird_fits_a_gap_to_within_a_thousandth))
