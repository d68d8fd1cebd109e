/* Maze's rules. Most tests use the bottom left corner of maze 0, where `flaprace maze --seed 0` prints:
 *
 *     5  #o#.......B
 *     4  #.#####.###
 *     3  #.#........
 *     2  #.#.#.#####
 *     1  #..........
 *        0123456789
 */
#include "tests/support/test.h"

#include "common/sim/modes/maze_spooks.h"
#include "common/sim/replay.h"
#include "tests/unit/common/sim/fixtures.h"

#define TILE(column, row) ((row)*MAZE_SIZE + (column))
#define assert_at(run, column, row) assert_true((run).bird.x == (column)*WORLD_UNIT && (run).bird.y == (row)*WORLD_UNIT)

/* With the spooks kept in their pen. */
static Run alone(const Course *course) {
    Run run = run_start(course);
    for (SpookId id = 0; id < SPOOK_COUNT; id++) {
        run.maze.spooks[id].waits = MAX_RUN_TICKS;
    }
    return run;
}

static RunEvents go(Run *run, const Course *course, Press press, Tick ticks) {
    RunEvents events = 0;
    for (Tick i = 0; i < ticks; i++) {
        events |= run_step(run, course, i == 0 ? press : PRESS_NONE);
    }
    return events;
}

static void place(Run *run, Tile tile) {
    run->bird.x = tile_column(tile) * WORLD_UNIT;
    run->bird.y = tile_row(tile) * WORLD_UNIT;
}

TEST(a_bird_stands_until_it_is_steered_and_runs_until_a_hedge_stops_it) {
    const Course course = course_of(MODE_MAZE, RULES_CLASSIC, 0);
    Run run = alone(&course);
    go(&run, &course, PRESS_UP, 100);
    assert_at(run, 10, 5);
    assert_int_equal(run.bird.state, BIRD_IDLE);
    assert_int_equal(go(&run, &course, PRESS_LEFT, 200), RUN_PELLET);
    assert_at(run, 3, 5);
    assert_int_equal(run.score, 7 * PELLET_POINTS);
    assert_int_equal(run.maze.pellets_left, course.maze.pellet_count - 7);
    assert_int_equal(go(&run, &course, PRESS_RIGHT, 60), 0); /* the pellets are gone */
    assert_at(run, 10, 5);
}

TEST(an_early_turn_is_taken_at_the_first_centre_that_allows_it_and_costs_no_time) {
    const Course course = course_of(MODE_MAZE, RULES_CLASSIC, 0);
    Run run = alone(&course);
    go(&run, &course, PRESS_LEFT, 1);
    go(&run, &course, PRESS_DOWN, 29);
    assert_int_equal(run.bird.x, 7 * WORLD_UNIT);
    assert_units(run.bird.y, 4.5, 0);

    run = alone(&course);
    go(&run, &course, PRESS_LEFT, 1);
    go(&run, &course, PRESS_DOWN, 1);
    go(&run, &course, PRESS_LEFT, 58); /* which takes the turn back */
    assert_at(run, 3, 5);
}

TEST(reversing_is_immediate) {
    const Course course = course_of(MODE_MAZE, RULES_CLASSIC, 0);
    Run run = alone(&course);
    go(&run, &course, PRESS_LEFT, 3);
    go(&run, &course, PRESS_RIGHT, 3);
    assert_at(run, 10, 5);
}

TEST(the_bird_is_seven_quarters_as_fast_as_a_spook_and_cruise_is_slower) {
    static const double TILES_A_SECOND[RULES_COUNT] = {[RULES_CLASSIC] = 7, [RULES_CRUISE] = 5.25, [RULES_WILD] = 7};
    for (RulesId rules = 0; rules < RULES_COUNT; rules++) {
        const Course course = course_of(MODE_MAZE, rules, 0);
        Run run = run_start(&course);
        go(&run, &course, PRESS_LEFT, 10);
        const Length walked = MAZE_MIDDLE * WORLD_UNIT - run.bird.x;
        assert_units(walked * 6, TILES_A_SECOND[rules], 0);
        assert_int_equal(walked * 4, run.maze.spooks[SPOOK_RED].along * 7);
    }
}

TEST(spooks_leave_on_different_routes_keep_to_the_paths_and_take_a_new_route_at_each_end) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        const Course course = course_of(MODE_MAZE, RULES_CLASSIC, seed);
        Run run = run_start(&course);
        uint32_t first_waypoints = 0;
        for (SpookId id = 0; id < SPOOK_COUNT; id++) {
            first_waypoints |= 1U << course.maze.routes[run.maze.spooks[id].route][0];
        }
        assert_int_equal(__builtin_popcount(first_waypoints), SPOOK_COUNT);
        for (; run.tick < 120 * TICKS_PER_SECOND; run.tick++) {
            const MazeRun before = run.maze;
            maze_spooks_move(&run, &course);
            for (SpookId id = 0; id < SPOOK_COUNT; id++) {
                const MazeSpook *spook = &run.maze.spooks[id];
                const bool ended =
                    spook->reached > before.spooks[id].reached && spook->reached % MAZE_ROUTE_LENGTH == 0;
                REQUIRE(ended == (spook->route != before.spooks[id].route));
                REQUIRE(run.tick < 5 * TICKS_PER_SECOND || maze_is_path(&course.maze, spook->tile));
            }
        }
        for (SpookId id = 0; id < SPOOK_COUNT; id++) {
            assert_between(run.maze.spooks[id].reached, 4 * MAZE_ROUTE_LENGTH, 200);
        }
    }
}

/* Where a spook turns on coming down to (7, 3), which has ways to the left and the right. Red is at (1, 1). */
static Press choice_of(RulesId rules, SpookId id, Tile bird, Press heading, Tick tick) {
    const Course course = course_of(MODE_MAZE, rules, 0);
    Run run = alone(&course);
    run.tick = tick;
    place(&run, bird);
    run.maze.heading = heading;
    run.maze.spooks[SPOOK_RED].tile = TILE(1, 1);
    run.maze.spooks[id] = (MazeSpook){.tile = TILE(7, 4), .heading = PRESS_DOWN, .along = WORLD_UNIT - 1};
    maze_spooks_move(&run, &course);
    return run.maze.spooks[id].heading;
}

TEST(in_wild_they_hunt_by_turns_and_each_in_its_own_way) {
    const Tick hunt = 8 * TICKS_PER_SECOND;
    assert_int_equal(choice_of(RULES_WILD, SPOOK_RED, TILE(5, 1), PRESS_RIGHT, hunt), PRESS_LEFT);
    assert_int_equal(choice_of(RULES_WILD, SPOOK_RED, TILE(9, 1), PRESS_LEFT, hunt), PRESS_RIGHT);
    assert_int_equal(choice_of(RULES_WILD, SPOOK_PINK, TILE(5, 1), PRESS_RIGHT, hunt), PRESS_RIGHT);
    assert_int_equal(choice_of(RULES_WILD, SPOOK_PINK, TILE(9, 1), PRESS_LEFT, hunt), PRESS_LEFT);
    assert_int_equal(choice_of(RULES_WILD, SPOOK_BLUE, TILE(5, 1), PRESS_LEFT, hunt), PRESS_RIGHT);
    assert_int_equal(choice_of(RULES_WILD, SPOOK_BLUE, TILE(3, 1), PRESS_RIGHT, hunt), PRESS_LEFT);
    int32_t lefts = 0;
    for (Tick i = 0; i < 100; i++) {
        lefts += choice_of(RULES_WILD, SPOOK_ORANGE, TILE(5, 1), PRESS_LEFT, hunt + i) == PRESS_LEFT ? 1 : 0;
    }
    assert_between(lefts, 30, 70);

    const Press on_route = choice_of(RULES_CLASSIC, SPOOK_RED, TILE(5, 1), PRESS_LEFT, hunt);
    assert_int_equal(choice_of(RULES_CLASSIC, SPOOK_RED, TILE(9, 1), PRESS_LEFT, hunt), on_route);
    assert_int_equal(choice_of(RULES_WILD, SPOOK_RED, TILE(5, 1), PRESS_LEFT, 2 * hunt), on_route);
    assert_int_equal(choice_of(RULES_WILD, SPOOK_RED, TILE(9, 1), PRESS_LEFT, 2 * hunt), on_route);
}

TEST(a_spooks_touch_ends_the_run) {
    const Course course = course_of(MODE_MAZE, RULES_CLASSIC, 0);
    Run run = alone(&course);
    run.maze.spooks[SPOOK_BLUE] = (MazeSpook){.tile = TILE(8, 5), .heading = PRESS_RIGHT};
    assert_int_equal(go(&run, &course, PRESS_LEFT, 60), RUN_PELLET | RUN_CRASHED | RUN_ENDED);
    assert_int_equal(run.end, END_CRASHED);
    assert_int_equal(run.tick, 8);
    assert_int_equal(run.maze.caught_by, SPOOK_BLUE + 1);
}

TEST(a_power_pellet_freezes_the_spooks_and_touching_one_then_sends_it_to_the_pen) {
    const Course course = course_of(MODE_MAZE, RULES_CLASSIC, 0);
    Run run = alone(&course);
    place(&run, TILE(1, 5));
    run.maze.spooks[SPOOK_RED] = (MazeSpook){.tile = TILE(1, 2), .heading = PRESS_UP};
    run.maze.spooks[SPOOK_PINK] = (MazeSpook){.tile = TILE(9, 1), .heading = PRESS_LEFT};
    assert_int_equal(go(&run, &course, PRESS_DOWN, 1), RUN_POWER);
    const MazeSpook pink = run.maze.spooks[SPOOK_PINK];
    assert_int_equal(go(&run, &course, PRESS_NONE, MAZE_FREEZE_TICKS), RUN_PELLET | RUN_SPOOK);
    assert_int_equal(run.score, POWER_PELLET_POINTS + 4 * PELLET_POINTS + SPOOK_POINTS);
    assert_int_equal(course.maze.tiles[run.maze.spooks[SPOOK_RED].tile], TILE_PEN);
    assert_memory_equal(&pink, &run.maze.spooks[SPOOK_PINK], sizeof pink);
    go(&run, &course, PRESS_NONE, 1);
    assert_true(run.maze.spooks[SPOOK_PINK].along > pink.along);
}

TEST(the_limit_is_five_minutes) {
    const Course course = course_of(MODE_MAZE, RULES_CLASSIC, 0);
    Run run = alone(&course);
    go(&run, &course, PRESS_NONE, MAX_RUN_TICKS);
    assert_int_equal(run.end, END_OUT_OF_TIME);
    assert_int_equal(run.tick, 300 * TICKS_PER_SECOND);
}

TEST(finishers_come_first_by_time_then_the_rest_by_score_but_a_live_race_goes_by_pellets) {
    const Course course = course_of(MODE_MAZE, RULES_CLASSIC, 0);
    const Run quick = {.end = END_FINISHED, .hundredths = 4000, .score = 2200};
    const Run slow = {.end = END_FINISHED, .hundredths = 4001, .score = 4200};
    const Run rich = {.end = END_CLOSED, .score = 5000, .maze.pellets_left = 9};
    const Run near = {.end = END_CLOSED, .score = 2100, .maze.pellets_left = 1};
    const Run runs[] = {quick, slow, rich, near};
    for (size_t i = 1; i < LENGTH_OF(runs); i++) {
        assert_true(run_outcome(&runs[i - 1], &course).merit > run_outcome(&runs[i], &course).merit);
    }
    Run live[] = {slow, near, rich, rich};
    live[1].end = live[2].end = END_NONE;
    for (size_t i = 1; i < LENGTH_OF(live); i++) {
        assert_true(run_standing(&live[i - 1], &course) > run_standing(&live[i], &course));
    }
}

TEST(a_cleared_maze_is_timed_and_its_replay_keeps_the_turns) {
    static InputLog input;
    static Replay replay;
    static uint8_t bytes[REPLAY_MAX_SIZE];
    Course course = course_of(MODE_MAZE, RULES_CLASSIC, 0);
    const Run run = flown(&course, MAX_SKILL, MAX_RUN_TICKS, &input);
    assert_int_equal(run.end, END_FINISHED);
    assert_int_equal(run.hundredths, run.tick * 100 / TICKS_PER_SECOND);
    const size_t size = replay_encode(&run, &course, &input, bytes);
    assert_int_equal(bytes[4], REPLAY_OF_TURNS);
    assert_int_equal(replay_decode(bytes, size, &replay), REPLAY_OK);
    assert_memory_equal(&replay.input, &input, sizeof input);
    Run again;
    assert_int_equal(replay_verify(&replay, &course, &again), REPLAY_OK);
    assert_int_equal(run_hash(&again), run_hash(&run));
}

TEST(a_good_run_takes_40_to_70_seconds_with_the_spooks_frozen_for_a_fifth_at_most) {
    for (RulesId rules = 0; rules < RULES_COUNT; rules++) {
        Tick frozen = 0;
        Tick spent = 0;
        int32_t finishes = 0;
        for (uint64_t seed = 0; seed < 50; seed++) {
            const Course course = course_of(MODE_MAZE, rules, seed);
            Autopilot pilot = autopilot_new(bot_level_skill(BOT_STEADY), seed);
            pilot.hasty = seed % 2 == 1;
            Run run = run_start(&course);
            Tick frozen_here = 0;
            for (; run.end == END_NONE; frozen_here += run.maze.frozen_for > 0 ? 1 : 0) {
                run_step(&run, &course, autopilot_press(&pilot, &run, &course));
            }
            if (run.end == END_FINISHED) {
                frozen += frozen_here;
                spent += run.tick;
                finishes++;
            }
        }
        REQUIRE(finishes >= 20);
        assert_between((double)spent / finishes / TICKS_PER_SECOND, 40, 70);
        assert_between(frozen, 1, spent / 5.0);
    }
}

RUN_TESTS(CASE(a_good_run_takes_40_to_70_seconds_with_the_spooks_frozen_for_a_fifth_at_most),
          CASE(a_bird_stands_until_it_is_steered_and_runs_until_a_hedge_stops_it),
          CASE(an_early_turn_is_taken_at_the_first_centre_that_allows_it_and_costs_no_time),
          CASE(reversing_is_immediate), CASE(the_bird_is_seven_quarters_as_fast_as_a_spook_and_cruise_is_slower),
          CASE(spooks_leave_on_different_routes_keep_to_the_paths_and_take_a_new_route_at_each_end),
          CASE(in_wild_they_hunt_by_turns_and_each_in_its_own_way), CASE(a_spooks_touch_ends_the_run),
          CASE(a_power_pellet_freezes_the_spooks_and_touching_one_then_sends_it_to_the_pen),
          CASE(the_limit_is_five_minutes),
          CASE(finishers_come_first_by_time_then_the_rest_by_score_but_a_live_race_goes_by_pellets),
          CASE(a_cleared_maze_is_timed_and_its_replay_keeps_the_turns))
