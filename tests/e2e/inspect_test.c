/* `flaprace course`, `maze` and `trace`, as a script would use them. */
#include "common/base/memory.h"
#include "tests/e2e/players.h"

static const char *table_from(Process *process) {
    expect_exit(process, 0);
    assert_string_equal(process_stderr(process), "");
    return process_stdout(process);
}

TEST(course_lists_the_pipes_of_its_seed) {
    const char *table = table_from(START(*state, FLAPRACE, "course", "--rules", "cruise", "--seed", "7", "--pipes=3"));
    assert_true(text_starts_with(table, "pipe,x,centre,gap\n0,6.0000,"));
    assert_contains(table, ",2.2667\n2,14.3200,");
    assert_int_equal(count_lines(table), 4);
    const char *same = table_from(START(*state, FLAPRACE, "course", "--rules", " Cruise ", "--seed=7", "--pipes=3"));
    const char *other = table_from(START(*state, FLAPRACE, "course", "--rules=cruise", "--seed=8", "--pipes=3"));
    assert_string_equal(same, table);
    assert_string_not_equal(other, table);
}

TEST(a_wild_course_names_the_piece_of_each_pipe) {
    const char *table = table_from(START(*state, FLAPRACE, "course", "--rules=wild", "--seed=3", "--pipes=7"));
    assert_true(text_starts_with(table, "pipe,x,centre,gap,piece\n0,6.5300,"));
    assert_contains(table, ",2.8700,plain\n2,14.5300,");
    assert_contains(table, ",tunnel\n5,26.5300,");
    assert_contains(table, ",fork\n");
}

TEST(row_n_of_a_trace_is_the_bird_after_n_steps) {
    const char *table = table_from(START(*state, FLAPRACE, "trace", "--rules=classic", "--flaps=0,30", "--ticks=40"));
    assert_true(text_starts_with(table, "tick,x,y,score,state\n0,0.0000,0.0000,0,idle\n1,0.0500,0.1618,0,flying\n"));
    assert_contains(table, "\n30,1.5000,0.6250,0,flying\n31,1.5500,0.7868,0,flying\n");
    assert_int_equal(count_lines(table), 42);
    assert_string_equal(table_from(START(*state, FLAPRACE, "trace", "--flaps", " 30, 0 30,", "--ticks=40")), table);
}

TEST(the_rows_go_on_after_the_run_has_ended) {
    const char *table = table_from(START(*state, FLAPRACE, "trace", "--flaps", "", "--ticks", "500"));
    assert_contains(table, "\n60,3.0000,0.0000,0,idle\n61,3.0500,0.1618,0,flying\n");
    assert_contains(table, ",0,crashed\n");
    assert_contains(table, ",0,down\n500,");
    assert_int_equal(count_lines(table), 502);
}

TEST(maze_draws_the_maze_of_its_seed_and_trace_steers_through_it) {
    const char *maze = table_from(START(*state, FLAPRACE, "maze", "--seed", "0"));
    assert_int_equal(count_lines(maze), 21);
    assert_contains(maze, "\n#o#.......B.......#o#\n#.#####.#####.#####.#\n");
    assert_contains(maze, "#SSS#");
    assert_string_not_equal(table_from(START(*state, FLAPRACE, "maze", "--seed", "1")), maze);
    const char *table =
        table_from(START(*state, FLAPRACE, "trace", "--mode=maze", "--seed=0", "--turns=0:left,1:down"));
    assert_contains(table, "\n0,10.0000,5.0000,0,idle\n");
    assert_contains(table, "\n60,7.0000,3.0000,50,flying\n");
}

TEST(a_bad_value_is_bad_usage_and_says_what_would_do) {
    static const char *const MISTAKES[][3] = {
        {"course", "--rules=turbo", "classic, cruise"},
        {"course", "--mode=tag", "survival"},
        {"course", "--pipes=10001", "0 to 10000"},
        {"trace", "--flaps=0,-3", "\"-3\" is not a tick"},
        {"trace", "--ticks=1000001", "0 to 1000000"},
        {"course", "--mode=maze", "flaprace maze"},
        {"trace", "--turns=3:north", "\"3:north\" is not a turn"},
        {"trace", "--turns=3:up", "takes --flaps"},
    };
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        expect_refusal(START(*state, FLAPRACE, MISTAKES[i][0], MISTAKES[i][1]), 2, MISTAKES[i][2]);
    }
}

RUN_TESTS(BENCH_CASE(maze_draws_the_maze_of_its_seed_and_trace_steers_through_it),
          BENCH_CASE(course_lists_the_pipes_of_its_seed), BENCH_CASE(row_n_of_a_trace_is_the_bird_after_n_steps),
          BENCH_CASE(a_wild_course_names_the_piece_of_each_pipe), BENCH_CASE(the_rows_go_on_after_the_run_has_ended),
          BENCH_CASE(a_bad_value_is_bad_usage_and_says_what_would_do))
