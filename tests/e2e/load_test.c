#include <cjson/cJSON.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/os/clock.h"
#include "tests/e2e/players.h"

/* Many lone, clumsy players: whatever their luck, some race is over within the run. */
#define START_LOAD(bench, ...)                                                                                       \
    START(bench, load_program(), "--clients", "24", "--room-size", "1", "--skill", "0", "--seconds", "12", "--json", \
          __VA_ARGS__)

/* For a run that is about something else, and may end before all are in or after the server has gone. */
#define MAY_BE_ABSENT "missing>=0,roomless>=0,runs_unsaved>=0"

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
    cJSON *report = cJSON_ParseWithOpts(process_stdout(load), NULL, true);
    assert_true(cJSON_IsTrue(cJSON_GetObjectItem(report, "passed")));
    cJSON_Delete(report);
}

static char *read_text(const Path *path) {
    Error error;
    size_t size = 0;
    char *text = file_read(path->text, 1000000, &size, &error);
    REQUIRE(text != NULL);
    return text;
}

/* Totals that never fall, and end at the report's. */
static void expect_samples(Process *load, const Path *path) {
    static const char *const KEYS[] = {"elapsed_seconds", "connected", "player_seconds", "snapshots",
                                       "bytes_down",      "bytes_up",  "datagrams_down", "datagrams_up"};
    double totals[COUNT_OF(KEYS)] = {0};
    char *text = read_text(path);
    uint32_t lines = 0;
    for (const char *line = text; *line != '\0'; line++, lines++) {
        cJSON *sample = cJSON_ParseWithOpts(line, &line, false);
        REQUIRE(sample != NULL && *line == '\n');
        for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
            const double total = cJSON_GetNumberValue(cJSON_GetObjectItem(sample, KEYS[i]));
            assert_true(total >= totals[i]);
            totals[i] = total;
        }
        cJSON_Delete(sample);
    }
    free(text);
    assert_between(lines, 2, 12);
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        assert_true(totals[i] > 0 && totals[i] == figure(load, KEYS[i]));
    }
}

static void expect_failed_threshold(Process *load, const Path *html) {
    expect_exit(load, 1);
    assert_contains(process_stdout(load), "Input to acknowledgement");
    assert_contains(process_stderr(load), "connected is 2, so connected<2 FAILED");
    assert_contains(process_stderr(load), " s  online ");
    char *page = read_text(html);
    assert_contains(page, "<td>connected&#60;2</td>");
    assert_contains(page, "<path class='line0' d='M");
    assert_null(strstr(page, "hunter2"));
    assert_null(strstr(page, "src="));
    assert_null(strstr(page, "href="));
    free(page);
}

static void expect_search(Process *load) {
    expect_exit(load, 0);
    cJSON *report = cJSON_ParseWithOpts(process_stdout(load), NULL, true);
    const cJSON *search = cJSON_GetObjectItem(report, "search");
    assert_between(cJSON_GetNumberValue(cJSON_GetObjectItem(search, "holds")), 5, 5);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(search, "limited_by")), "server");
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(search, "steps")), 3);
    assert_between(figure(load, "clients"), 5, 5);
    cJSON_Delete(report);
}

/* One test, so that the runs share their twelve seconds. */
TEST(the_load_tool_reports_on_its_own_server_on_a_named_one_and_over_a_bad_link) {
    Bench *bench = *state;
    const RunningServer server = START_SERVER(bench, "0", "--rank-automatic");
    const Path samples = bench_path(bench, "samples");
    const Path html = bench_path(bench, "page.html");
    const Path data = bench_path(bench, "filled");
    Process *own = START_LOAD(bench, "--workers", "3", "--threads", "2", "--samples", samples.text, "--fill", "100",
                              "--data-dir", data.text, "--board-queries", "30");
    Process *failing = START(bench, load_program(), "--clients", "2", "--seconds", "6", "--threshold", "connected<2",
                             "--html", html.text, "--password", "hunter2");
    /* No race starts without a link, so no lateness on a busy machine can change the answer. */
    Process *search = START(bench, load_program(), "--search", "4", "--clients", "6", "--seconds", "1", "--loss", "100",
                            "--threshold", "clients<=5,missing>=0", "--json");
    Process *named = START_LOAD(bench, "--server", server.address);
    Process *impaired = START_LOAD(bench, "--rtt", "100", "--jitter", "20", "--loss", "3");
    Process *cut_off = START_LOAD(bench, "--loss", "100");
    expect_exit(named, 0);
    expect_races(named);
    expect_exit(own, 0);
    expect_races(own);
    expect_samples(own, &samples);
    assert_between(figure(own, "board_entries"), 100, 124);
    expect_exit(START(bench, server_program(), "verify", "--data-dir", data.text), 0);
    expect_failed_threshold(failing, &html);
    expect_search(search);
    expect_exit(impaired, 0);
    expect_races(impaired);
    expect_exit(cut_off, 1);
    assert_between(figure(cut_off, "connected"), 0, 0);
    expect_clean_stop(server.process);
}

TEST(the_load_tool_raises_its_file_limit_or_says_how) {
    Bench *bench = *state;
    Process *soft = START(bench, "sh", "-c", "ulimit -Sn 20 && exec \"$@\"", "sh", load_program(), "--clients", "40",
                          "--seconds", "1", "--threshold", MAY_BE_ABSENT, "--json");
    expect_refusal(START(bench, "sh", "-c", "ulimit -n 20 && exec \"$@\"", "sh", load_program(), "--clients", "40"), 1,
                   "ulimit -n 144");
    assert_between(figure(soft, "gave_up"), 0, 0);
    expect_exit(soft, 0);
}

TEST(the_load_tool_refuses_a_plan_that_it_cannot_carry_out) {
    Bench *bench = *state;
    const char *load = load_program();
    expect_refusal(START(bench, load, "--ramp", "30"), 2, "Raise --seconds");
    expect_refusal(START(bench, load, "--search", "100"), 2, "ends at --clients");
    expect_refusal(START(bench, load, "--clients", "8001", "--workers", "2"), 2, "for each of its --workers");
    const RunningServer server = START_SERVER(bench, "0", "--rank-automatic");
    expect_refusal(START(bench, load, "--server", server.address, "--fill", "1"), 2, "do not go with --server");
    expect_clean_stop(server.process);
    expect_refusal(START(bench, load, "--html", bench_path(bench, "no/page.html").text), 1, "Cannot write");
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
    Process *bounded = START(bench, load_program(), "--server", server.address, "--clients", "2", "--seconds", "9",
                             "--threshold", MAY_BE_ABSENT, "--json");
    await_a_saved_run(bench, server.address);
    process_signal(server.process, SIGKILL);
    process_await_stderr(load, "Reconnecting");
    process_signal(load, SIGINT);
    expect_error(load, 1, "not online at the end");
    assert_between(figure(load, "connected"), 24, 24);
    assert_true(figure(load, "disconnects") > 0);
    assert_true(figure(load, "flaps") > 0);
    /* Its time may run out before or after it notices. Either way it ends by itself, and reports. */
    expect_exit(bounded, 0);
    assert_between(figure(bounded, "connected"), 2, 2);
}

RUN_TESTS(BENCH_CASE(the_load_tool_reports_on_its_own_server_on_a_named_one_and_over_a_bad_link),
          BENCH_CASE(the_load_tool_raises_its_file_limit_or_says_how),
          BENCH_CASE(the_load_tool_refuses_a_plan_that_it_cannot_carry_out),
          BENCH_CASE(the_load_tool_still_reports_when_the_server_dies))
