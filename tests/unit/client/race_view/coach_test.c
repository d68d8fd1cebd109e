/* Practice's prompts, as a learner would meet them. */
#include "tests/support/test.h"

#include <string.h>

#include "client/race_view/modes/coach.h"
#include "common/sim/mode.h"

typedef struct {
    Course course;
    Run run;
    Coach coach;
    Autopilot pilot;
} Learner;

static void begin(Learner *learner, ModeId mode) {
    *learner = (Learner){.pilot = autopilot_new(MAX_SKILL, 1)};
    REQUIRE(course_init(&learner->course, setup_new(mode_get(mode)->practice, RULES_CLASSIC, 3)));
    learner->run = run_start(&learner->course);
}

static void step(Learner *learner, Press press) {
    run_step(&learner->run, &learner->course, press);
    coach_update(&learner->coach, &learner->run, &learner->course);
}

static bool says(const Learner *learner, const char *words) {
    return learner->coach.prompt != NULL && strstr(learner->coach.prompt, words) != NULL;
}

/* False if the run ends first. */
static bool play_until(Learner *learner, const char *words, bool said) {
    while (says(learner, words) != said && learner->run.end == END_NONE) {
        step(learner, autopilot_press(&learner->pilot, &learner->run, &learner->course));
    }
    return learner->run.end == END_NONE;
}

TEST(sprint_teaches_rings_until_one_is_taken_and_a_crash_until_the_next_flap) {
    Learner learner;
    begin(&learner, MODE_SPRINT);
    step(&learner, PRESS_NONE);
    assert_null(learner.coach.prompt);
    assert_true(play_until(&learner, "through a ring", true) && learner.run.passed == 0);
    assert_true(play_until(&learner, "through a ring", false) && learner.run.sprint.boost > 0);
    for (int tick = 0; tick < 5 * TICKS_PER_SECOND; tick++) {
        step(&learner, PRESS_NONE);
    }
    assert_true(says(&learner, "A crash") && learner.run.sprint.boost == 0);
    step(&learner, PRESS_FLAP);
    assert_false(says(&learner, "A crash") || says(&learner, "through a ring"));
    assert_true(play_until(&learner, "flag", true));
}

TEST(feast_teaches_pellets_then_the_big_one_as_it_comes_into_sight) {
    Learner learner;
    begin(&learner, MODE_FEAST);
    assert_true(play_until(&learner, "every pellet", true) && learner.run.score == 0);
    assert_true(play_until(&learner, "every pellet", false) && learner.run.score >= 4 * PELLET_POINTS);
    assert_true(play_until(&learner, "big pellet", true) && learner.run.feast.frozen_for == 0);
    assert_true(play_until(&learner, "Frozen!", true) && learner.run.feast.frozen_for > 0);
    assert_false(play_until(&learner, "big pellet", true));
}

TEST(feast_warns_of_a_spook_that_is_awake_and_explains_the_second_lap) {
    Learner learner;
    begin(&learner, MODE_FEAST);
    const FeastCourse *feast = &learner.course.feast;
    memset(learner.run.feast.eaten, 0xFF, sizeof learner.run.feast.eaten); /* so nothing freezes, or ends the run */
    learner.run.feast.pellets_left = 1;
    assert_true(play_until(&learner, "A spook!", true) && play_until(&learner, "A spook!", false));
    assert_true(play_until(&learner, "Round again", true));
    assert_between(learner.run.bird.x - feast->lap_start - feast->lap_length, 0, 6 * WORLD_UNIT);
}

TEST(maze_teaches_turning_early_until_a_turn_has_waited) {
    Learner learner;
    begin(&learner, MODE_MAZE);
    const Run *run = &learner.run;
    step(&learner, PRESS_LEFT);
    assert_true(says(&learner, "turn early"));
    while (run->score < 4 * PELLET_POINTS || run->maze.heading == PRESS_UP || run->maze.heading == PRESS_DOWN ||
           run->bird.x % WORLD_UNIT < WORLD_UNIT / 3 || run->bird.x % WORLD_UNIT > WORLD_UNIT * 2 / 3) {
        step(&learner, autopilot_press(&learner.pilot, run, &learner.course));
    }
    step(&learner, PRESS_UP);
    assert_false(play_until(&learner, "turn early", true));
}

TEST(maze_teaches_spooks_and_power_pellets) {
    static const char *const PROMPTS[] = {"A spook!", "big pellet", "Frozen!", "last pellets"};
    for (size_t i = 0; i < sizeof PROMPTS / sizeof PROMPTS[0]; i++) {
        Learner learner;
        begin(&learner, MODE_MAZE);
        assert_true(play_until(&learner, PROMPTS[i], true));
        assert_true((learner.run.maze.frozen_for > 0) == (i == 2) || i == 3);
    }
}

TEST(every_mode_has_prompts_in_its_practice_and_none_in_a_race) {
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        Learner learner;
        begin(&learner, mode);
        assert_true(play_until(&learner, "", true) && learner.run.tick < 2 * TICKS_PER_SECOND);
        REQUIRE(course_init(&learner.course, setup_new(mode, RULES_CLASSIC, 3)));
        step(&learner, PRESS_NONE);
        assert_true(says(&learner, "") == mode_get(mode)->solo);
    }
}

RUN_TESTS(CASE(sprint_teaches_rings_until_one_is_taken_and_a_crash_until_the_next_flap),
          CASE(feast_teaches_pellets_then_the_big_one_as_it_comes_into_sight),
          CASE(feast_warns_of_a_spook_that_is_awake_and_explains_the_second_lap),
          CASE(maze_teaches_turning_early_until_a_turn_has_waited), CASE(maze_teaches_spooks_and_power_pellets),
          CASE(every_mode_has_prompts_in_its_practice_and_none_in_a_race))
