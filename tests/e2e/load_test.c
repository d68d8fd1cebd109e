#include <stdlib.h>

#include "common/base/clock.h"
#include "common/base/memory.h"
#include "tests/e2e/players.h"

/* Many lone, clumsy players: whatever their luck, some race is over within the run. */
#define START_LOAD(bench, ...)                                                                                       \
    START(bench, load_program(), "--clients", "24", "--room-size", "1", "--skill", "0", "--seconds", "12", "--json", \
          __VA_ARGS__)

static double figure(Process *load, const char *key) {
    char label[64];
    text_format(label, sizeof label, "\"%s\": ", key);
    const char *digits = process_await_stdout(load, label);
    char *end = NULL;
    const double value = strtod(digits, &end);
    REQUIRE(end > digits && (*end == ',' || *end == '}'));
    return value;
}

static void expect_races(Process *load) {
    static const char *const POSITIVE[] = {"races_finished",
                                           "flaps",
                                           "runs_saved",
                                           "racing_player_seconds",
                                           "snapshots_per_racing_second",
                                           "down_bytes_per_racing_second",
                                           "up_bytes_per_racing_second"};
    for (size_t i = 0; i < COUNT_OF(POSITIVE); i++) {
        if (figure(load, POSITIVE[i]) <= 0) {
            test_fail(__FILE__, __LINE__, "no %s in %s", POSITIVE[i], process_stdout(load));
        }
    }
    assert_between(figure(load, "clients"), 24, 24);
    assert_between(figure(load, "connected"), 24, 24);
    assert_between(figure(load, "corrections"), 0, 0);
    assert_between(figure(load, "disconnects"), 0, 0);
    const char *report = process_stdout(load);
    assert_int_equal(report[0], '{');
    assert_string_equal(strchr(report, ']'), "]}\n");
}

/* One test, so that the runs share their twelve seconds. */
TEST(the_load_tool_reports_on_its_own_server_on_a_named_one_and_over_a_bad_link) {
    Bench *bench = *state;
    const RunningServer server = START_SERVER(bench, "0", "--rank-automatic");
    Process *own = START_LOAD(bench, "--rtt", "0");
    Process *named = START_LOAD(bench, "--server", server.address);
    Process *impaired = START_LOAD(bench, "--rtt", "100", "--jitter", "20", "--loss", "3");
    Process *cut_off = START_LOAD(bench, "--loss", "100");
    expect_exit(named, 0);
    expect_races(named);
    expect_exit(own, 0);
    expect_races(own);
    expect_exit(impaired, 0);
    expect_races(impaired);
    expect_exit(cut_off, 1);
    assert_between(figure(cut_off, "connected"), 0, 0);
    expect_clean_stop(server.process);
}

static void await_a_saved_run(Bench *bench, const char *address) {
    for (const Micros deadline = clock_now() + SECONDS(120);; clock_sleep_until(clock_now() + MILLISECONDS(250))) {
        REQUIRE(clock_now() < deadline);
        Process *reader = START_PLAYER(bench, address, "reader", "--leaderboard");
        expect_exit(reader, 0);
        if (strstr(process_stdout(reader), "Load ") != NULL) {
            return;
        }
    }
}

TEST(the_load_tool_still_reports_when_the_server_dies) {
    Bench *bench = *state;
    const RunningServer server = START_SERVER(bench, "0", "--rank-automatic");
    Process *load = START(bench, load_program(), "--server", server.address, "--clients", "24", "--room-size", "4",
                          "--skill", "0", "--seconds", "300", "--json");
    Process *bounded =
        START(bench, load_program(), "--server", server.address, "--clients", "2", "--seconds", "9", "--json");
    await_a_saved_run(bench, server.address);
    process_signal(server.process, SIGKILL);
    process_await_stderr(load, "Reconnecting");
    process_signal(load, SIGINT);
    expect_exit(load, 1);
    assert_contains(process_stderr(load), "not online at the end");
    assert_between(figure(load, "connected"), 24, 24);
    assert_true(figure(load, "disconnects") > 0);
    assert_true(figure(load, "flaps") > 0);
    /* Its time may run out before or after it notices. Either way it ends by itself, and reports. */
    assert_between(process_wait(bounded), 0, 1);
    assert_between(figure(bounded, "connected"), 2, 2);
}

RUN_TESTS(BENCH_CASE(the_load_tool_reports_on_its_own_server_on_a_named_one_and_over_a_bad_link),
          BENCH_CASE(the_load_tool_still_reports_when_the_server_dies))
