#include "tests/e2e/players.h"

TEST(a_lone_player_races_a_bot_and_no_name_passes_for_one) {
    Bench *bench = *state;
    const RunningServer server = START_SERVER(bench, "0", "--quick-birds", "2", "--bot-skill", "0");
    Process *player = START_PLAYER(bench, server.address, "pip", "--quick", "--races", "1", "--name", "bot  Pip [bot]");
    expect_exit(player, 0);
    const char *standings = process_stdout(player);
    const char *name = strstr(standings, "  bot Pip [bot]\n");
    REQUIRE(name != NULL);
    assert_int_equal(name[-7], '#');
    const char *bot = strstr(standings, "  bot     ");
    REQUIRE(bot != NULL);
    assert_null(strstr(bot + 1, "  bot     "));
    expect_clean_stop(server.process);
}

RUN_TESTS(BENCH_CASE(a_lone_player_races_a_bot_and_no_name_passes_for_one))
