#include "common/sim/record.h"
#include "tests/unit/common/sim/fixtures.h"

/* Puts a gliding bird where its next step will bring it to (x, y). */
static RunEvents arrive_at(Run *run, const Course *course, Length x, Length y) {
    run->bird = bird_at(course->rules, x - course->rules->forward_speed, y);
    run->pipe = course_pipe_ahead(course, x);
    run->passed = course_pipes_passed(course, x);
    return run_step(run, course, PRESS_NONE);
}

static RunEvents visit_pellet(Run *run, const Course *course, int32_t number) {
    const Pellet pellet = feast_pellet(run, course, number);
    return arrive_at(run, course, pellet.x, pellet.y);
}

static RunEvents visit_spook(Run *run, const Course *course, SpookId id) {
    const Spook spook = feast_spook(run, course, id, course->feast.lap_length);
    return arrive_at(run, course, spook.x, spook.y);
}

static int32_t first_power_pellet(const Run *run, const Course *course) {
    int32_t number = 0;
    while (!feast_pellet(run, course, number).power) {
        number++;
    }
    return number;
}

/* Hovers out of everything's way. */
static void wait_for(Run *run, const Course *course, Tick ticks) {
    for (Tick i = 0; i < ticks; i++) {
        arrive_at(run, course, 0, 0);
    }
}

TEST(each_courses_own_flight_clears_it_in_time_untouched_at_six_flaps_a_second_or_fewer) {
    for (uint64_t seed = 0; seed < 4000; seed++) {
        const Course course = course_of(MODE_FEAST, (RulesId)(seed % RULES_COUNT), seed);
        Run run = run_start(&course);
        while (run.end == END_NONE) {
            const bool flap = feast_flight_flaps(&course, run.tick);
            assert_true(!flap || run.bird.arc_age >= TICKS_PER_SECOND / 6);
            run_step(&run, &course, flap);
        }
        assert_int_equal(run.end, END_FINISHED);
        assert_int_equal(run.crashes, 0);
        assert_between(run.hundredths, 1, 300 * 100);
    }
}

TEST(a_pellet_scores_once_and_one_that_was_missed_is_there_on_the_next_lap) {
    const Course course = course_of(MODE_FEAST, RULES_CLASSIC, 1);
    const int32_t lap = course.feast.pellet_count;
    Run run = run_start(&course);
    const Run rival = run;
    assert_int_equal(visit_pellet(&run, &course, 1), RUN_PELLET);
    assert_int_equal(run.score, PELLET_POINTS);
    assert_int_equal(visit_pellet(&run, &course, lap + 1), 0);
    assert_int_equal(visit_pellet(&run, &course, lap + 2), RUN_PELLET);
    assert_true(feast_pellet(&run, &course, 2).eaten);
    assert_false(feast_pellet(&rival, &course, 1).eaten);
    assert_int_equal(course_pipe(&course, course.feast.pipe_count + 3).centre, course_pipe(&course, 3).centre);
}

TEST(a_pipe_costs_a_second_and_nothing_else) {
    const Course course = course_of(MODE_FEAST, RULES_CRUISE, 2);
    Run run = run_start(&course);
    visit_pellet(&run, &course, 1);
    const Pipe pipe = course_pipe(&course, 2);
    assert_int_equal(arrive_at(&run, &course, pipe.x - 1, pipe.centre + pipe.gap / 2), RUN_CRASHED);
    assert_true(run_fly(&run, &course, &(InputLog){0}, run.tick + TICKS_PER_SECOND) & RUN_RESTARTED);
    assert_int_equal(run.end, END_NONE);
    assert_int_equal(run.score, PELLET_POINTS);
}

TEST(spooks_start_on_different_paths_move_smoothly_take_new_ones_and_never_stand_in_a_gap) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        const Course course = course_of(MODE_FEAST, (RulesId)(seed % RULES_COUNT), seed);
        Run run = run_start(&course);
        for (SpookId id = 1; id < SPOOK_COUNT; id++) {
            assert_true(run.feast.spooks[id].bay > run.feast.spooks[id - 1].bay);
        }
        while (run.end == END_NONE) {
            const Run before = run;
            wait_for(&run, &course, 1);
            for (SpookId id = 0; id < SPOOK_COUNT; id++) {
                const Spook was = feast_spook(&before, &course, id, 2 * course.feast.lap_length);
                const Spook is = feast_spook(&run, &course, id, was.x);
                assert_between(abs_i32(is.x - was.x) + abs_i32(is.y - was.y), 1, WORLD_UNIT / 10.0);
                const Pipe pipe = course_pipe_ahead(&course, is.x);
                assert_true(abs_i32(is.x - pipe.x) > course.rules->pipe_width ||
                            abs_i32(is.y - pipe.centre) > pipe.gap / 2);
            }
        }
        assert_true(run.feast.spooks[SPOOK_RED].path > 50);
        assert_int_equal(run.end, END_OUT_OF_TIME);
        assert_int_equal(run.tick, 300 * TICKS_PER_SECOND);
    }
}

TEST(a_spooks_touch_ends_the_run) {
    const Course course = course_of(MODE_FEAST, RULES_CLASSIC, 3);
    Run run = run_start(&course);
    wait_for(&run, &course, 50);
    assert_true(visit_spook(&run, &course, SPOOK_PINK) & RUN_CRASHED);
    assert_false(run_fly(&run, &course, &(InputLog){0}, MAX_RUN_TICKS) & RUN_RESTARTED);
    assert_int_equal(run.end, END_CRASHED);
}

TEST(a_power_pellet_freezes_the_spooks_and_a_frozen_one_scores_500_and_goes_home) {
    const Course course = course_of(MODE_FEAST, RULES_CLASSIC, 4);
    Run run = run_start(&course);
    const int32_t home = run.feast.spooks[SPOOK_BLUE].bay;
    wait_for(&run, &course, 350);
    assert_int_not_equal(run.feast.spooks[SPOOK_BLUE].bay, home);
    assert_int_equal(visit_pellet(&run, &course, first_power_pellet(&run, &course)), RUN_POWER);
    const Spook red = feast_spook(&run, &course, SPOOK_RED, 0);
    const int32_t score = run.score;
    assert_int_equal(visit_spook(&run, &course, SPOOK_BLUE), RUN_SPOOK);
    assert_int_equal(run.score, score + 500);
    assert_int_equal(run.feast.spooks[SPOOK_BLUE].bay, home);
    assert_int_equal(visit_spook(&run, &course, SPOOK_BLUE), 0);

    wait_for(&run, &course, course.rules->feast.freeze_ticks - 3);
    assert_true(feast_spook(&run, &course, SPOOK_RED, 0).frozen);
    assert_int_equal(feast_spook(&run, &course, SPOOK_RED, 0).y, red.y);
    wait_for(&run, &course, 20);
    assert_int_not_equal(feast_spook(&run, &course, SPOOK_RED, 0).y, red.y);
    assert_true(visit_spook(&run, &course, SPOOK_BLUE) & RUN_CRASHED);
}

TEST(those_who_clear_it_come_first_by_time_and_the_rest_by_score) {
    const Course course = course_of(MODE_FEAST, RULES_CLASSIC, 5);
    const Run order[] = {{.end = END_FINISHED, .hundredths = 3000, .score = 1360},
                         {.end = END_FINISHED, .hundredths = 29999, .score = 5000},
                         {.end = END_CRASHED, .score = 9000},
                         {.end = END_OUT_OF_TIME, .score = 100}};
    for (size_t i = 1; i < LENGTH_OF(order); i++) {
        assert_true(run_outcome(&order[i - 1], &course).merit > run_outcome(&order[i], &course).merit);
        assert_true(record_of(order[i - 1].score, order[i - 1].hundredths) >
                    record_of(order[i].score, order[i].hundredths));
    }
}

RUN_TESTS(CASE(each_courses_own_flight_clears_it_in_time_untouched_at_six_flaps_a_second_or_fewer),
          CASE(a_pellet_scores_once_and_one_that_was_missed_is_there_on_the_next_lap),
          CASE(a_pipe_costs_a_second_and_nothing_else),
          CASE(spooks_start_on_different_paths_move_smoothly_take_new_ones_and_never_stand_in_a_gap),
          CASE(a_spooks_touch_ends_the_run),
          CASE(a_power_pellet_freezes_the_spooks_and_a_frozen_one_scores_500_and_goes_home),
          CASE(those_who_clear_it_come_first_by_time_and_the_rest_by_score))
