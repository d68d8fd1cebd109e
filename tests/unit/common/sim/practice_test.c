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

TEST(every_modes_practice_is_unranked_and_waits_where_it_starts) {
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        const Mode *practice = mode_get(mode_get(mode)->practice);
        assert_true(practice->solo && practice->alone && practice->practice == practice->id);
        assert_true(practice->merit == mode_get(mode)->merit);
        Course course;
        REQUIRE(course_init(&course, setup_new(practice->id, RULES_WILD, 1)));
        const Run start = run_start(&course);
        Run run = start;
        while (run.tick < 60 * TICKS_PER_SECOND) {
            assert_int_equal(run_step(&run, &course, PRESS_NONE), 0);
        }
        assert_true(run.bird.x == start.bird.x && run.bird.y == start.bird.y);
    }
}

TEST(a_poor_player_crashes_often_in_practice_and_is_never_put_out) {
    static const ModeId MODES[] = {MODE_SPRINT_PRACTICE, MODE_FEAST_PRACTICE, MODE_MAZE_PRACTICE};
    for (uint32_t i = 0; i < 3 * RULES_COUNT; i++) {
        Course course;
        REQUIRE(course_init(&course, setup_new(MODES[i % 3], (RulesId)(i / 3), i)));
        Random random = {i};
        Run run = run_start(&course);
        while (run.end == END_NONE) {
            const Press press =
                course.mode->steers ? (Press)random_between(&random, PRESS_UP, PRESS_RIGHT) : PRESS_FLAP;
            const Run before = run;
            const RunEvents events = run_step(&run, &course, random_between(&random, 0, 30) == 0 ? press : PRESS_NONE);
            assert_true((events & RUN_RESTARTED) == 0 || (run.bird.state == BIRD_IDLE && run.score == before.score));
        }
        assert_true(run.crashes > 2 && run.end != END_CRASHED);
    }
}

TEST(a_spook_in_feasts_practice_is_only_a_crash) {
    Course course;
    REQUIRE(course_init(&course, setup_new(MODE_FEAST_PRACTICE, RULES_CLASSIC, 1)));
    Run run = run_start(&course);
    const Spook spook = feast_spook(&run, &course, SPOOK_RED, 0);
    run.bird = bird_at(course.rules, spook.x, spook.y);
    run.pipe = course_pipe_ahead(&course, spook.x);
    assert_int_equal(run_step(&run, &course, PRESS_NONE) & RUN_CRASHED, RUN_CRASHED);
    while (run.tick < 5 * TICKS_PER_SECOND && run.end == END_NONE) {
        run_step(&run, &course, PRESS_NONE);
    }
    assert_true(run_takes_input(&run) && run.crashes == 1);
}

TEST(a_steady_bot_finishes_every_practice_that_has_an_end) {
    static const ModeId MODES[] = {MODE_SPRINT_PRACTICE, MODE_FEAST_PRACTICE, MODE_MAZE_PRACTICE};
    for (uint32_t i = 0; i < 4 * 3 * RULES_COUNT; i++) {
        Course course;
        REQUIRE(course_init(&course, setup_new(MODES[i % 3], (RulesId)(i / 3 % RULES_COUNT), i)));
        Autopilot pilot = autopilot_new(bot_level_skill(BOT_STEADY), i);
        Run run = run_start(&course);
        while (run.end == END_NONE) {
            run_step(&run, &course, autopilot_press(&pilot, &run, &course));
        }
        assert_int_equal(run.end, END_FINISHED);
    }
}

RUN_TESTS(CASE(every_modes_practice_is_unranked_and_waits_where_it_starts),
          CASE(a_poor_player_crashes_often_in_practice_and_is_never_put_out),
          CASE(a_spook_in_feasts_practice_is_only_a_crash), CASE(a_steady_bot_finishes_every_practice_that_has_an_end),
          CASE(one_press_alone_does_not_pass_it), CASE(a_novice_passes_the_first_pipe_within_three_tries),
          CASE(the_gaps_ease_to_normal_and_stay_between_the_ground_and_the_top))
