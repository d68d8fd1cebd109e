#include "tests/unit/common/sim/fixtures.h"

/* A gliding bird, one step short of a pipe's centre and `offset` above its ring. */
static Run approaching(const Course *course, int32_t index, Length offset, int32_t boost) {
    Run run = run_start(course);
    run.pipe = course_pipe(course, index);
    run.passed = run.score = index;
    run.bird = bird_at(course->rules, run.pipe.x - 1, run.pipe.centre + offset);
    run.sprint.boost = boost;
    return run;
}

static Speed speed_after_ring(const Course *course, Length offset, int32_t boost, RunEvents expected) {
    Run run = approaching(course, 1, offset, boost);
    assert_int_equal(run_step(&run, course, PRESS_NONE), RUN_SCORED | expected);
    return run.bird.speed_x;
}

TEST(a_ring_raises_the_speed_by_how_near_its_centre_the_bird_flew) {
    for (RulesId rules = 0; rules < RULES_COUNT; rules++) {
        const Course course = course_of(MODE_SPRINT, rules, 1);
        const Length radius = sprint_ring_radius(course.rules);
        const Speed centre = speed_after_ring(&course, 0, 0, RUN_RING);
        const Speed half = speed_after_ring(&course, radius / 2, 0, RUN_RING);
        const Speed rim = speed_after_ring(&course, radius - 1, 0, RUN_RING);
        assert_true(centre > half && half > rim && rim > course.rules->forward_speed);
        assert_int_equal(speed_after_ring(&course, -radius / 2, 0, RUN_RING), half);
    }
}

TEST(the_speed_is_capped_at_double_and_a_miss_drops_it) {
    const Course course = course_of(MODE_SPRINT, RULES_CLASSIC, 1);
    const Speed base = course.rules->forward_speed;
    assert_int_equal(speed_after_ring(&course, 0, SPRINT_FULL_BOOST - 1, RUN_RING), 2 * base);
    assert_int_equal(speed_after_ring(&course, 0, SPRINT_FULL_BOOST, RUN_RING), 2 * base);
    assert_int_equal(speed_after_ring(&course, sprint_ring_radius(course.rules), SPRINT_FULL_BOOST, RUN_RING_MISSED),
                     base * 3 / 2);
}

TEST(a_crash_costs_a_second_and_restarts_after_the_last_pipe_passed_level_with_the_next_gap) {
    for (RulesId rules = 0; rules < RULES_COUNT; rules++) {
        const Course course = course_of(MODE_SPRINT, rules, 2);
        Run run = approaching(&course, 5, course.rules->gap / 2, 100);
        assert_int_equal(run_step(&run, &course, PRESS_NONE), RUN_CRASHED);
        const Tick crashed_at = run.tick;
        while ((run_step(&run, &course, PRESS_FLAP) & RUN_RESTARTED) == 0) {
            assert_int_equal(run.end, END_NONE);
        }
        assert_int_equal(run.tick - crashed_at, TICKS_PER_SECOND);
        assert_int_equal(run.presses, 0);
        assert_int_equal(run.score, 5);
        assert_int_equal(run.bird.state, BIRD_IDLE);
        assert_int_equal(run.bird.speed_x, course.rules->forward_speed);
        assert_int_equal(run.bird.y, course_pipe(&course, 5).centre);
        assert_int_equal(course_pipe_ahead(&course, run.bird.x).index, 5);
        assert_int_equal(course_pipe_ahead(&course, run.bird.x - 1).index, 4);
        for (Tick glided = 0; glided < MAX_GLIDE_TICKS; glided++) {
            assert_false(run_step(&run, &course, PRESS_NONE) & RUN_FLAPPED);
        }
        assert_true(run_step(&run, &course, PRESS_NONE) & RUN_FLAPPED);
    }
}

TEST(the_finish_is_pipe_30_and_is_timed_within_the_tick) {
    const Course course = course_of(MODE_SPRINT, RULES_CLASSIC, 3);
    Run early = approaching(&course, SPRINT_PIPES - 1, 0, 0);
    early.tick = 30 * TICKS_PER_SECOND;
    Run late = early;
    late.bird.x = sprint_finish_x(course.rules) - late.bird.speed_x;
    run_step(&early, &course, PRESS_NONE);
    run_step(&late, &course, PRESS_NONE);
    assert_true(early.end == END_FINISHED && late.end == END_FINISHED && early.tick == late.tick);
    assert_int_equal(early.score, 30);
    assert_int_equal(early.hundredths, 3000);
    assert_int_equal(late.hundredths, 3001);
    assert_true(run_outcome(&early, &course).merit > run_outcome(&late, &course).merit);
}

TEST(it_ends_at_180_seconds_and_the_unfinished_are_placed_by_distance_behind_the_finished) {
    const Course course = course_of(MODE_SPRINT, RULES_CRUISE, 4);
    Run idle = run_start(&course);
    run_fly(&idle, &course, &(InputLog){0}, MAX_RUN_TICKS);
    assert_int_equal(idle.end, END_OUT_OF_TIME);
    assert_int_equal(idle.tick, 180 * TICKS_PER_SECOND);
    InputLog input;
    const Run finished = flown(&course, 40, MAX_RUN_TICKS, &input);
    const Run stopped = flown(&course, 100, 30 * TICKS_PER_SECOND, &input);
    assert_true(finished.end == END_FINISHED && stopped.end == END_NONE);
    assert_true(run_outcome(&finished, &course).merit > run_outcome(&stopped, &course).merit);
    assert_true(run_outcome(&stopped, &course).merit > run_outcome(&idle, &course).merit);
}

TEST(daily_flies_exactly_as_survival_does) {
    const Course daily = course_of(MODE_DAILY, RULES_CLASSIC, 5);
    const Course plain = survival(RULES_CLASSIC, 5);
    InputLog input;
    const Run original = flown(&plain, 80, MAX_RUN_TICKS, &input);
    Run again = run_start(&daily);
    run_fly(&again, &daily, &input, MAX_RUN_TICKS);
    assert_true(original.score > 30);
    assert_int_equal(run_hash(&again), run_hash(&original));
}

RUN_TESTS(CASE(a_ring_raises_the_speed_by_how_near_its_centre_the_bird_flew),
          CASE(the_speed_is_capped_at_double_and_a_miss_drops_it),
          CASE(a_crash_costs_a_second_and_restarts_after_the_last_pipe_passed_level_with_the_next_gap),
          CASE(the_finish_is_pipe_30_and_is_timed_within_the_tick),
          CASE(it_ends_at_180_seconds_and_the_unfinished_are_placed_by_distance_behind_the_finished),
          CASE(daily_flies_exactly_as_survival_does))
