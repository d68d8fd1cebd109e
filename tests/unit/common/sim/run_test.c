#include "common/sim/collision.h"
#include "tests/unit/common/sim/fixtures.h"

/* A run `tick` steps in, whose bird glides at the height of the gap ahead. */
static Run gliding_at(const Course *course, Tick tick) {
    const Length x = tick * course->rules->forward_speed;
    const Pipe pipe = course_pipe_ahead(course, x);
    const int32_t passed = course_pipes_passed(course, x);
    return (Run){
        .tick = tick, .bird = bird_at(course->rules, x, pipe.centre), .pipe = pipe, .passed = passed, .score = passed};
}

static void step_until_crash(Run *run, const Course *course, bool flap) {
    while (bird_alive(&run->bird) && run->end == END_NONE) {
        run_step(run, course, flap);
    }
    assert_int_equal(run->bird.state, BIRD_CRASHED);
}

TEST(a_bird_glides_level_for_a_second_and_is_then_given_a_flap) {
    for (RulesId id = 0; id < RULES_COUNT; id++) {
        const Course course = survival(id, 1);
        Run run = run_start(&course);
        while (run.tick < 60) {
            assert_int_equal(run_step(&run, &course, PRESS_NONE), 0);
            assert_int_equal(run.bird.state, BIRD_IDLE);
            assert_int_equal(run.bird.y, course.rules->start_y);
        }
        Run pressed = run;
        run_step(&pressed, &course, PRESS_FLAP);
        assert_int_equal(run_step(&run, &course, PRESS_NONE), RUN_FLAPPED);
        assert_int_equal(run.bird.state, BIRD_FLYING);
        assert_int_equal(run.bird.y, pressed.bird.y);
        assert_int_equal(run.presses, 0);
        assert_int_equal(pressed.presses, 1);
    }
}

TEST(a_flap_on_tick_n_shows_after_step_n) {
    const Course course = survival(RULES_CLASSIC, 1);
    InputLog input = {0};
    input_log_set(&input, 20, PRESS_FLAP);
    Run run = run_start(&course);
    run_fly(&run, &course, &input, 20);
    assert_int_equal(run.bird.y, 0);
    run_fly(&run, &course, &input, 21);
    assert_units(run.bird.y, 0.1618, 0.0001);
}

TEST(in_classic_the_top_stops_the_climb_and_no_pipe_can_be_overflown) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        const Course course = survival(RULES_CLASSIC, seed);
        Run run = run_start(&course);
        while (run.tick < 100) {
            run_step(&run, &course, PRESS_FLAP);
        }
        assert_int_equal(run.bird.state, BIRD_FLYING);
        assert_units(run.bird.y, 4.48 - 0.55 / 2, 0.0001);
        step_until_crash(&run, &course, true);
        assert_int_equal(run.score, 0);
    }
}

TEST(in_cruise_the_top_is_a_crash) {
    const Course course = survival(RULES_CRUISE, 1);
    Run run = run_start(&course);
    step_until_crash(&run, &course, true);
    assert_units(run.bird.y, 4 - 0.22, 0.12);
}

TEST(a_bird_that_meets_the_ground_crashes_comes_down_and_ends_its_run) {
    for (RulesId id = 0; id < RULES_COUNT; id++) {
        const Course course = survival(id, 1);
        Run run = run_start(&course);
        run_step(&run, &course, PRESS_FLAP);
        step_until_crash(&run, &course, false);
        assert_between(run.bird.y - course.rules->ground, 0, collision_reach(course.rules));
        assert_int_equal(run.end, END_NONE);
        RunEvents events = 0;
        while (events == 0) {
            events = run_step(&run, &course, PRESS_NONE);
        }
        assert_int_equal(events, RUN_LANDED | RUN_ENDED);
        assert_int_equal(run.bird.state, BIRD_DOWN);
        assert_int_equal(run.end, END_CRASHED);
    }
}

TEST(a_crashed_bird_falls_straight_down_and_ignores_input) {
    const Course course = survival(RULES_CRUISE, 1);
    Run run = run_start(&course);
    step_until_crash(&run, &course, true);
    assert_false(run_takes_input(&run));
    const Length x = run.bird.x;
    Run pressed = run;
    while (run.end == END_NONE) {
        run_step(&run, &course, PRESS_NONE);
        run_step(&pressed, &course, PRESS_FLAP);
        assert_int_equal(run_hash(&pressed), run_hash(&run));
    }
    assert_int_equal(run.bird.x, x);
    assert_between(run.bird.y - course.rules->ground, 0, course.rules->bird_height);
}

TEST(a_pipe_scores_once_as_the_bird_passes_its_centre) {
    for (RulesId id = 0; id < RULES_COUNT; id++) {
        const Course course = survival(id, 3);
        InputLog input;
        assert_true(flown(&course, MAX_SKILL, 1200, &input).score >= 7);
        Run run = run_start(&course);
        while (run.tick < 1200) {
            const int32_t before = run.score;
            const RunEvents events = run_fly(&run, &course, &input, run.tick + 1);
            const bool passed = run.bird.x >= course.rules->first_pipe_x + before * course.rules->pipe_spacing;
            assert_int_equal(run.score - before, passed);
            assert_int_equal((events & RUN_SCORED) != 0, passed);
            assert_int_equal(run.pipe.index, course_pipe_ahead(&course, run.bird.x).index);
        }
    }
}

TEST(the_finish_line_is_at_ten_minutes_and_beats_a_crash_on_it) {
    for (RulesId id = 0; id < RULES_COUNT; id++) {
        const Course course = survival(id, 1);
        Run run = gliding_at(&course, 36000 - 2);
        assert_int_equal(run_step(&run, &course, PRESS_NONE) & RUN_ENDED, 0);
        Run crashed = run;
        crashed.bird.y = course.rules->ground;
        run_step(&crashed, &course, PRESS_NONE);
        assert_int_equal(run_step(&run, &course, PRESS_NONE) & RUN_ENDED, RUN_ENDED);
        assert_int_equal(run.end, END_FINISHED);
        assert_int_equal(crashed.end, END_CRASHED);
        assert_true(run_outcome(&run, &course).merit > run_outcome(&crashed, &course).merit);
    }
}

TEST(the_furthest_bird_wins_and_equal_ticks_tie_however_long_the_fall) {
    const Course course = survival(RULES_CRUISE, 1);
    const InputLog none = {0};
    Run high = gliding_at(&course, 10);
    Run low = high;
    Run later = gliding_at(&course, 11);
    high.bird.y = course.rules->top;
    low.bird.y = later.bird.y = course.rules->ground;
    run_fly(&high, &course, &none, MAX_RUN_TICKS);
    run_fly(&low, &course, &none, MAX_RUN_TICKS);
    run_fly(&later, &course, &none, MAX_RUN_TICKS);
    assert_true(high.tick > later.tick);
    assert_int_equal(run_outcome(&high, &course).merit, run_outcome(&low, &course).merit);
    assert_true(run_outcome(&later, &course).merit > run_outcome(&high, &course).merit);
}

TEST(an_ended_run_stays_as_it_is) {
    const Course course = survival(RULES_CLASSIC, 1);
    Run run = gliding_at(&course, 30);
    const uint64_t hash = run_hash(&run);
    run_stop(&run, END_LEFT);
    run_stop(&run, END_CLOSED);
    assert_int_equal(run_step(&run, &course, PRESS_FLAP), 0);
    assert_int_equal(run.end, END_LEFT);
    assert_int_equal(run_hash(&run), hash);
}

TEST(a_flap_one_tick_late_changes_the_hash) {
    const Course course = survival(RULES_CLASSIC, 1);
    Run prompt = run_start(&course);
    Run late = prompt;
    for (Tick tick = 0; tick < 40; tick++) {
        run_step(&prompt, &course, tick == 5);
        run_step(&late, &course, tick == 6);
        assert_int_equal(run_hash(&prompt) == run_hash(&late), tick < 5);
    }
}

TEST(the_input_log_holds_the_ticks_of_a_run_and_no_others) {
    InputLog log = {0};
    const Tick ticks[] = {-1, 0, 7, 8, MAX_RUN_TICKS - 1, MAX_RUN_TICKS, INT32_MAX};
    for (size_t i = 0; i < LENGTH_OF(ticks); i++) {
        input_log_set(&log, ticks[i], PRESS_FLAP);
        assert_int_equal(input_log_get(&log, ticks[i]), ticks[i] >= 0 && ticks[i] < MAX_RUN_TICKS);
    }
    input_log_set(&log, 7, PRESS_NONE);
    assert_int_equal(input_log_next(&log, -5, 100), 0);
    assert_int_equal(input_log_next(&log, 1, 100), 8);
    assert_int_equal(input_log_next(&log, 9, 100), 100);
    assert_int_equal(input_log_next(&log, 9, INT32_MAX), MAX_RUN_TICKS - 1);
}

RUN_TESTS(CASE(a_bird_glides_level_for_a_second_and_is_then_given_a_flap), CASE(a_flap_on_tick_n_shows_after_step_n),
          CASE(in_classic_the_top_stops_the_climb_and_no_pipe_can_be_overflown), CASE(in_cruise_the_top_is_a_crash),
          CASE(a_bird_that_meets_the_ground_crashes_comes_down_and_ends_its_run),
          CASE(a_crashed_bird_falls_straight_down_and_ignores_input),
          CASE(a_pipe_scores_once_as_the_bird_passes_its_centre),
          CASE(the_finish_line_is_at_ten_minutes_and_beats_a_crash_on_it),
          CASE(the_furthest_bird_wins_and_equal_ticks_tie_however_long_the_fall), CASE(an_ended_run_stays_as_it_is),
          CASE(a_flap_one_tick_late_changes_the_hash), CASE(the_input_log_holds_the_ticks_of_a_run_and_no_others))
