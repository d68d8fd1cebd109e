#include "common/sim/mode.h"
#include "common/sim/random.h"
#include "tests/support/test.h"

enum {
    REACTION_TICKS = 15, /* 250 ms */
    ERROR_TICKS = 5,     /* 80 ms */
    NOVICES = 500,
    TRIES = 3,
};

/* A novice does not look ahead. They see the bird sinking below the gap's middle, and press a reaction later, give or
 * take. Until that press has happened they make no other. */
static bool novice_passes_first_pipe(ModeId mode, RulesId rules, Random *random) {
    Course course;
    REQUIRE(course_init(&course, setup_new(mode, rules, random_next(random))));
    Run run = run_start(&course);
    Tick press_at = REACTION_TICKS;
    while (run.end == END_NONE && run.pipe.index == 0) {
        run_step(&run, &course, run.tick == press_at);
        const bool worried = run.bird.y < run.pipe.centre + (run.bird.speed_y < 0 ? WORLD_UNIT / 2 : -WORLD_UNIT / 2);
        if (run.tick > press_at && worried) {
            press_at = run.tick + REACTION_TICKS + random_between(random, -ERROR_TICKS, ERROR_TICKS);
        }
    }
    return run.pipe.index > 0;
}

static int32_t novices_who_pass(ModeId mode, RulesId rules) {
    Random random = {7};
    int32_t passed = 0;
    for (int32_t novice = 0; novice < NOVICES; novice++) {
        bool done = false;
        for (int32_t attempt = 0; attempt < TRIES && !done; attempt++) {
            done = novice_passes_first_pipe(mode, rules, &random);
        }
        passed += done ? 1 : 0;
    }
    return passed;
}

TEST(a_novice_passes_the_first_pipe_within_three_tries) {
    for (RulesId rules = 0; rules < RULES_COUNT; rules++) {
        const int32_t in_survival = novices_who_pass(MODE_SURVIVAL, rules);
        const int32_t in_practice = novices_who_pass(MODE_PRACTICE, rules);
        print_message("%s: %d of %d in Practice, %d in Survival\n", rules_latest(rules)->name, in_practice, NOVICES,
                      in_survival);
        assert_between(in_practice, NOVICES * 0.99, NOVICES);
        assert_true(in_survival < in_practice);
    }
}

TEST(one_press_alone_does_not_pass_it) {
    for (RulesId rules = 0; rules < RULES_COUNT; rules++) {
        Course course;
        REQUIRE(course_init(&course, setup_new(MODE_PRACTICE, rules, 1)));
        Run run = run_start(&course);
        while (run.end == END_NONE) {
            run_step(&run, &course, run.tick == 0);
        }
        assert_int_equal(run.score, 0);
    }
}

TEST(the_gaps_ease_to_normal_and_stay_between_the_ground_and_the_top) {
    for (RulesId rules = 0; rules < RULES_COUNT; rules++) {
        for (uint64_t seed = 0; seed < 100; seed++) {
            Course course;
            REQUIRE(course_init(&course, setup_new(MODE_PRACTICE, rules, seed)));
            for (int32_t index = 0; index < 40; index++) {
                const Pipe pipe = course_pipe(&course, index);
                const Pipe next = course_pipe(&course, index + 1);
                assert_true(pipe.gap >= next.gap || pipe.piece != next.piece);
                assert_true(pipe.centre - pipe.gap / 2 > course.rules->ground &&
                            pipe.centre + pipe.gap / 2 < course.rules->top);
            }
            assert_int_equal(course_pipe(&course, 16).gap, course_plain_pipe(&course, 16).gap);
        }
    }
}

RUN_TESTS(CASE(one_press_alone_does_not_pass_it), CASE(a_novice_passes_the_first_pipe_within_three_tries),
          CASE(the_gaps_ease_to_normal_and_stay_between_the_ground_and_the_top))
