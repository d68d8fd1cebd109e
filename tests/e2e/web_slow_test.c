#include "common/base/memory.h"
#include "tests/e2e/players.h"
#include "tests/unit/server/web/browser.h"

TEST(a_private_race_reaches_the_web_with_a_sound_replay_and_without_its_code) {
    Bench *bench = *state;
    const RunningServer server = START_SERVER(bench, "0", "--rank-automatic");
    Browser browser = {.port = await_port(server.process, "web on http://127.0.0.1:")};
    Process *player = START_PLAYER(bench, server.address, "player", "--create", "--name", "<script>");
    const Copy code = await_code(player);
    browser_await(&browser, "/replay/1.flap", 200);

    const Path replay = write_file(bench, "downloaded.flap", browser.body, browser.size);
    expect_exit(START(bench, client_program(), "verify", replay.text), 0);

    assert_int_equal(browser_get(&browser, "/api/status"), 200);
    assert_int_equal(browser_number(&browser, "players"), 1);
    assert_int_equal(browser_number(&browser, "rooms"), 1);
    assert_int_equal(browser_get(&browser, "/api/leaderboard"), 200);
    assert_string_equal(browser_text(&browser, "entries.0.name"), "<script>");
    const Copy id = copy_all(browser_text(&browser, "entries.0.player"));
    const char *const paths[][2] = {{"/", ""},        {"/api/leaderboard", ""}, {"/api/status", ""},
                                    {"/metrics", ""}, {"/player/", id.text},    {"/api/player/", id.text}};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_int_equal(browser_get(&browser, "%s%s", paths[i][0], paths[i][1]), 200);
        assert_null(strstr(browser.body, code.text));
    }
    browser_close(&browser);
    expect_clean_stop(player);
    expect_clean_stop(server.process);
}

RUN_TESTS(BENCH_CASE(a_private_race_reaches_the_web_with_a_sound_replay_and_without_its_code))
