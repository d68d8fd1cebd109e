/* The load tool's scenario files, lists of servers, metrics and baselines. */
#include <cjson/cJSON.h>

#include "common/base/memory.h"
#include "tests/e2e/players.h"

#define EXAMPLES SOURCE_DIR "/client/load/scenarios"

/* Its thresholds on delays may fail on a busy machine, so either exit code will do. */
static cJSON *await_report(Process *load) {
    assert_between(process_wait(load), 0, 1);
    cJSON *report = cJSON_ParseWithOpts(process_stdout(load), NULL, true);
    REQUIRE(report != NULL);
    return report;
}

static double number(const cJSON *object, const char *key) {
    REQUIRE(cJSON_IsNumber(cJSON_GetObjectItem(object, key)));
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static const cJSON *slice(const cJSON *report, const char *name) {
    return cJSON_GetObjectItem(cJSON_GetObjectItem(report, "slices"), name);
}

typedef struct {
    Bench *bench;
    uint32_t count;
    Process *loads[8];
} Examples;

static bool start_example(void *context, const char *folder, const char *name, Error *error) {
    Examples *examples = context;
    Path path;
    REQUIRE(path_join(&path, folder, name, error) && examples->count < COUNT_OF(examples->loads));
    examples->loads[examples->count++] =
        START(examples->bench, load_program(), "--scenario", path.text, "--clients", "16", "--seconds", "6", "--json");
    return true;
}

TEST(each_example_scenario_runs_when_scaled_down) {
    Examples examples = {.bench = *state};
    Error error;
    REQUIRE(folder_list(EXAMPLES, start_example, &examples, &error) && examples.count >= 3);
    for (uint32_t i = 0; i < examples.count; i++) {
        cJSON *report = await_report(examples.loads[i]);
        assert_between(number(report, "visits"), 16, 16);
        assert_between(number(report, "refusals"), 0, 0);
        assert_between(number(report, "server_players_max"), 1, 16);
        assert_true(number(report, "server_tick_ms_mean") > 0);
        assert_true(number(slice(report, "steady"), "elapsed_seconds") < number(report, "elapsed_seconds"));
        assert_true(number(slice(report, "udp"), "connected") > 0);
        assert_true(slice(report, "websocket") == NULL || number(slice(report, "websocket"), "connected") > 0);
        cJSON_Delete(report);
    }
}

TEST(a_list_of_servers_shares_the_clients_and_their_metrics_add_up) {
    Bench *bench = *state;
    const RunningServer one = START_SERVER(bench, "0", "--max-players", "4");
    const RunningServer two =
        START_SERVER(bench, "0", "--max-players", "4", "--data-dir", bench_path(bench, "two").text);
    Copy servers;
    Copy metrics;
    text_format(servers.text, sizeof servers.text, "%s,%s", one.address, two.address);
    text_format(metrics.text, sizeof metrics.text, "%s, http://%s/metrics",
                await_logged(one.process, "web on http://").text, await_logged(two.process, "web on http://").text);
    cJSON *report = await_report(START(bench, load_program(), "--server", servers.text, "--metrics", metrics.text,
                                       "--clients", "8", "--room-size", "2", "--seconds", "3", "--json"));
    assert_between(number(report, "seated"), 8, 8);
    assert_between(number(report, "server_players_max"), 8, 8);
    assert_between(number(report, "server_rooms_max"), 4, 4);
    assert_true(number(report, "server_memory_mb_max") > 0);
    cJSON_Delete(report);
    const Copy gateway = await_logged(one.process, "gateway on ");
    expect_refusal(START(bench, load_program(), "--server", one.address, "--metrics", gateway.text), 1,
                   "gives no metrics");
    expect_clean_stop(one.process);
    expect_clean_stop(two.process);
}

TEST(a_run_is_compared_with_an_earlier_report) {
    Bench *bench = *state;
    Process *first = START(bench, load_program(), "--clients", "2", "--seconds", "1", "--json");
    cJSON_Delete(await_report(first));
    const Path path = write_text_file(bench, "before.json", process_stdout(first));
    Process *text = START(bench, load_program(), "--clients", "3", "--seconds", "1", "--baseline", path.text,
                          "--threshold", "udp.clients<=baseline+10%");
    cJSON *report = await_report(
        START(bench, load_program(), "--clients", "1", "--seconds", "1", "--baseline", path.text, "--json"));
    const cJSON *clients = cJSON_GetObjectItem(cJSON_GetObjectItem(report, "baseline"), "clients");
    assert_between(number(clients, "before"), 2, 2);
    assert_between(number(clients, "change_percent"), -50, -50);
    cJSON_Delete(report);
    expect_exit(text, 1);
    assert_contains(process_stdout(text), "Baseline: flaprace-load --clients 2");
    assert_contains(process_stdout(text), "+50.0%");
    assert_contains(process_stderr(text), "udp.clients is 3, so udp.clients<=baseline+10% FAILED");
    expect_refusal(START(bench, load_program(), "--baseline", path.text, "--threshold", "save_ms_p99<baseline"), 1,
                   "did not measure save_ms_p99");
    expect_refusal(START(bench, load_program(), "--threshold", "flaps>baseline"), 1, "needs --baseline");
    expect_refusal(START(bench, load_program(), "--baseline", write_text_file(bench, "other.json", "[1]").text), 1,
                   "not a report");
}

TEST(a_bad_scenario_is_refused_with_its_line_and_cause) {
    static const char *const CASES[][2] = {
        {"skill = 5\nstages = hold for 1s", "line 2: There is no setting \"stages\". Did you mean stage?"},
        {"skill = 5\nskill = 6", "line 2: skill is set twice"},
        {"skill = 500", "line 1: skill: \"500\" is not a whole number"},
        {"html = page.html", "cannot set html"},
        {"stage = hold for 1s", "No stage has any clients"},
        {"stage = hold at 1 for 9s\nramp = 1", "--ramp or stages"},
        {"# nothing", "has no settings"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        expect_refusal(
            START(*state, load_program(), "--scenario", write_text_file(*state, "bad.ini", CASES[i][0]).text), 2,
            CASES[i][1]);
    }
}

RUN_TESTS(BENCH_CASE(each_example_scenario_runs_when_scaled_down),
          BENCH_CASE(a_list_of_servers_shares_the_clients_and_their_metrics_add_up),
          BENCH_CASE(a_run_is_compared_with_an_earlier_report),
          BENCH_CASE(a_bad_scenario_is_refused_with_its_line_and_cause))
