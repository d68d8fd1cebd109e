/* Races over WebSockets whose streams stall, in real time. */
#include "tests/e2e/players.h"

TEST(streams_that_stall_for_a_second_move_no_flap) {
    expect_exit(START(*state, load_program(), "--transport", "websocket", "--stall", "1000", "--workers", "2",
                      "--clients", "32", "--mode", "sprint", "--skill", "60", "--seconds", "20", "--threshold",
                      "corrections=0,flaps>100,gap_ms_max>=900"),
                0);
}

RUN_TESTS(BENCH_CASE(streams_that_stall_for_a_second_move_no_flap))
