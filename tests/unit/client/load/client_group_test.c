/* The tool's clients against a real server, in memory and on a virtual clock, where what they should measure is known.
 */
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

#include "client/load/clients/client_group.h"
#include "client/load/flags.h"
#include "common/base/memory.h"
#include "common/base/os/file.h"
#include "common/net/fake/memory_network.h"
#include "server/server.h"
#include "tests/support/test.h"

#define BEGAN SECONDS(1000)

typedef struct {
    Micros now;
    Flags flags;
    Path folder;
    MemoryNetwork *network;
    MemoryHost host;
    Server *server;
    RaceMemory races;
    ClientGroup *groups[2];
    Micros passes_due[2];
    Route route;
    Breakdown stretch;
    Breakdown breakdown;
    Summary summary;
} Rig;

static Micros read_rig_clock(void *context) {
    return ((const Rig *)context)->now;
}

static void start_server(Rig *rig, uint32_t max_players) {
    Error error;
    REQUIRE(folder_create_temporary(&rig->folder, &error));
    ServerDef def = {.settings = server_default_settings(),
                     .network = &rig->host.network,
                     .entropy = entropy_from_seed(1),
                     .threadless = true};
    def.settings.workers = rig->flags.own.workers;
    def.settings.data_dir = rig->folder.text;
    def.settings.game.max_players = max_players;
    def.settings.game.rank_automatic = true;
    rig->server = server_create(&def, &error);
    REQUIRE(rig->server != NULL);
}

/* Two groups share the clients, as with two threads. */
static Rig *rig_start(uint32_t max_players, int count, char *const *arguments) {
    Rig *rig = memory_new(1, sizeof *rig);
    ExitCode exit_code = EXIT_OK;
    REQUIRE(flags_parse(count, arguments, &rig->flags, &exit_code));
    rig->now = BEGAN;
    rig->network = memory_network_create();
    rig->host = memory_network_host(rig->network, IP_LOOPBACK);
    start_server(rig, max_players);
    rig->route = (Route){{"127.0.0.1", DEFAULT_PORT}, &rig->host.network};
    Role *roles = plan_roles(&rig->flags.plan);
    for (uint32_t i = 0; i < COUNT_OF(rig->groups); i++) {
        rig->groups[i] = client_group_create(&(ClientGroupDef){.plan = &rig->flags.plan,
                                                               .roles = roles,
                                                               .share = i,
                                                               .shares = COUNT_OF(rig->groups),
                                                               .routes = {&rig->route},
                                                               .races = &rig->races,
                                                               .read_clock = read_rig_clock,
                                                               .clock_context = rig,
                                                               .began = BEGAN});
    }
    free(roles);
    return rig;
}

#define ARGUMENTS(...) ((char *const[]){"--seed=1", "--probes=4", __VA_ARGS__})
#define RIG(max_players, ...) rig_start(max_players, (int)COUNT_OF(ARGUMENTS(__VA_ARGS__)), ARGUMENTS(__VA_ARGS__))

static void rig_stop(Rig *rig) {
    for (size_t i = 0; i < COUNT_OF(rig->groups); i++) {
        client_group_destroy(rig->groups[i]);
    }
    server_destroy(rig->server);
    memory_network_destroy(rig->network);
    folder_remove(rig->folder.text);
    free(rig);
}

typedef enum {
    BOTH_RUN,
    SERVER_STALLS,
    TOOL_STALLS,
} Weather;

static void take_tallies(Rig *rig) {
    memset(&rig->stretch, 0, sizeof rig->stretch);
    for (size_t i = 0; i < COUNT_OF(rig->groups); i++) {
        client_group_take_tally(rig->groups[i], &rig->stretch);
    }
    breakdown_extend(&rig->breakdown, &rig->stretch, 0);
    summary_of(&rig->breakdown, &(ServerMetrics){0}, rig->now - BEGAN, &rig->summary);
}

static void run_for(Rig *rig, Micros span, Weather weather) {
    for (const Micros end = rig->now + span; rig->now < end;) {
        const Micros tick = rig->now * TICKS_PER_SECOND / SECONDS(1);
        rig->now += MILLISECONDS(1);
        if (weather != SERVER_STALLS && rig->now * TICKS_PER_SECOND / SECONDS(1) > tick) {
            server_update(rig->server, rig->now, 1900000000 + rig->now / SECONDS(1));
        }
        for (size_t i = 0; i < COUNT_OF(rig->groups) && weather != TOOL_STALLS; i++) {
            rig->passes_due[i] =
                rig->now >= rig->passes_due[i] ? client_group_pass(rig->groups[i]) : rig->passes_due[i];
        }
    }
    take_tallies(rig);
}

static double figure_of(const Rig *rig, uint32_t slice, const char *key) {
    const Figure *found = figures_find(&rig->summary.slices[slice], key);
    REQUIRE(found != NULL && found->measured);
    return found->value;
}

static double figure(const Rig *rig, const char *key) {
    return figure_of(rig, SLICE_ALL, key);
}

#define assert_figure(rig, key, low, high) assert_between(figure(rig, key), low, high)

TEST(clients_with_a_few_turns_a_second_race_as_players_do_and_count_what_the_server_counts) {
    Rig *rig =
        RIG(100, "--clients=40", "--room-size=8:3,quick", "--mode=survival:3,sprint,feast,daily", "--board-queries=6");
    run_for(rig, SECONDS(90), BOTH_RUN);
    assert_figure(rig, "online", 40, 40);
    assert_figure(rig, "join_count", 40, 40);
    assert_figure(rig, "refusals", 0, 0);
    assert_figure(rig, "corrections", 0, 0);
    assert_figure(rig, "mismatches", 0, 0);
    assert_figure(rig, "results_checked", 40, 1000);
    assert_figure(rig, "inputs_per_racing_second", 3.4, 5);
    assert_figure(rig, "snapshots_per_racing_second", 9.9, 10.1);
    assert_figure(rig, "up_bytes_per_racing_second", 200, 400);
    assert_figure(rig, "gap_ms_p99", 95, 106);
    assert_figure(rig, "rival_delay_ms_p50", 100, 198);
    assert_figure(rig, "board_count", 300, 400);
    assert_figure(rig, "save_count", 40, figure(rig, "runs_saved"));
    double flaps = 0;
    for (uint32_t mode = 0; mode < MODE_COUNT; mode++) {
        const bool is_raced = mix_has(&rig->flags.plan.modes, mode);
        assert_int_equal(summary_has(&rig->summary, SLICE_MODES + mode), is_raced);
        flaps += is_raced ? figure_of(rig, SLICE_MODES + mode, "flaps") : 0;
    }
    assert_figure(rig, "flaps", flaps, flaps);
    assert_false(tool_is_behind(&rig->breakdown.slices[SLICE_ALL]));
    /* Only what is on its way can differ, and the races that are still being flown. */
    const ShardStats stats = server_stats(rig->server);
    const double saved = (double)stats.counters.counts[COUNT_RUNS_SAVED];
    const double races = (double)stats.counters.counts[COUNT_RACES];
    assert_figure(rig, "runs_saved", saved - 2, saved);
    assert_figure(rig, "races_finished", races - stats.rooms, races);
    assert_figure(rig, "bytes_down", 0.999 * (double)stats.traffic.bytes_sent, stats.traffic.bytes_sent);
    assert_figure(rig, "bytes_up", stats.traffic.bytes_received, 1.001 * (double)stats.traffic.bytes_received);
    rig_stop(rig);
}

TEST(clients_race_through_several_workers_and_come_and_go_there) {
    Rig *rig = RIG(200, "--workers=3", "--clients=48", "--room-size=4:5,quick", "--ramp=3", "--churn=30");
    run_for(rig, SECONDS(40), BOTH_RUN);
    const ShardStats stats = server_stats(rig->server);
    for (uint32_t worker = 0; worker < 3; worker++) {
        assert_between(stats.worker_players[worker], 4, 48);
    }
    assert_figure(rig, "connected", 48, 48);
    assert_figure(rig, "results_checked", 24, 500);
    assert_figure(rig, "missing", 0, 0);
    assert_figure(rig, "disconnects", 0, 0);
    assert_figure(rig, "corrections", 0, 0);
    assert_figure(rig, "mismatches", 0, 0);
    rig_stop(rig);
}

TEST(two_hundred_race_in_one_room) {
    Rig *rig = RIG(200, "--clients=200", "--room-size=200", "--skill=100");
    run_for(rig, SECONDS(7), BOTH_RUN);
    assert_int_equal(server_stats(rig->server).rooms, 1);
    assert_figure(rig, "racing", 200, 200);
    assert_figure(rig, "corrections", 0, 0);
    rig_stop(rig);
}

TEST(a_ramp_brings_clients_in_evenly_and_misses_none_that_are_not_due) {
    Rig *rig = RIG(100, "--clients=20", "--ramp=10");
    run_for(rig, MILLISECONDS(4900), BOTH_RUN);
    assert_figure(rig, "online", 10, 10);
    assert_figure(rig, "missing", 0, 0);
    assert_figure(rig, "join_ms_max", 30, 200);
    rig_stop(rig);
}

TEST(a_run_may_end_in_a_ramp_but_a_client_that_cannot_connect_is_soon_missing) {
    Rig *rig = RIG(100, "--stage=ramp to 20 over 1s", "--rtt=100");
    run_for(rig, SECONDS(1), BOTH_RUN);
    assert_figure(rig, "online", 1, 19);
    assert_figure(rig, "missing", 0, 0);
    rig_stop(rig);
    rig = RIG(100, "--stage=ramp to 4 over 4s");
    run_for(rig, MILLISECONDS(500), SERVER_STALLS);
    assert_figure(rig, "missing", 1, 1);
    run_for(rig, SECONDS(3), SERVER_STALLS);
    assert_figure(rig, "missing", 2, 2);
    rig_stop(rig);
}

TEST(the_steady_slice_has_the_clients_that_connected_during_the_ramp) {
    Rig *rig = RIG(100, "--clients=4", "--ramp=1");
    run_for(rig, SECONDS(2), BOTH_RUN);
    run_for(rig, SECONDS(1), BOTH_RUN);
    breakdown_extend(&rig->breakdown, &rig->stretch, SECONDS(1));
    take_tallies(rig);
    assert_between(figure_of(rig, SLICE_STEADY, "connected"), 4, 4);
    rig_stop(rig);
}

TEST(a_slow_link_shows_in_the_delays_of_the_clients_that_have_it) {
    Rig *rig = RIG(100, "--clients=8", "--skill=100", "--rtt=200", "--impaired=25", "--probes=8");
    run_for(rig, SECONDS(15), BOTH_RUN);
    assert_figure(rig, "ack_ms_p50", 1, 125);
    assert_figure(rig, "ack_ms_p90", 200, 340);
    assert_between(figure_of(rig, SLICE_IMPAIRED, "clients"), 2, 2);
    assert_between(figure_of(rig, SLICE_IMPAIRED, "ack_ms_p50"), 200, 340);
    assert_between(figure_of(rig, SLICE_CLEAN, "ack_ms_max"), 1, 125);
    assert_figure(rig, "corrections", 0, 0);
    rig_stop(rig);
}

static Rig *stall(Weather weather) {
    Rig *rig = RIG(100, "--clients=8", "--skill=100", "--threshold=gap_ms_max<200");
    run_for(rig, SECONDS(6), BOTH_RUN);
    run_for(rig, MILLISECONDS(300), weather);
    run_for(rig, SECONDS(1), BOTH_RUN);
    assert_figure(rig, "gap_ms_max", 300, 420);
    return rig;
}

TEST(a_stall_is_blamed_on_the_side_that_stalled) {
    for (Weather weather = SERVER_STALLS; weather <= TOOL_STALLS; weather++) {
        Rig *rig = stall(weather);
        Judgement judgement;
        thresholds_judge(&rig->flags.thresholds, &rig->breakdown.slices[SLICE_ALL], &rig->summary, NULL, &judgement);
        assert_false(judgement.passed);
        assert_int_equal(judgement.tool_behind, weather == TOOL_STALLS);
        assert_int_equal(judgement.doubtful, weather == TOOL_STALLS);
        rig_stop(rig);
    }
}

TEST(a_result_that_is_not_what_the_client_flew_is_a_mismatch) {
    /* Far beyond the grace, so the server flies on without flaps that the clients went on making. */
    Rig *rig = RIG(100, "--clients=8", "--room-size=1", "--skill=0", "--outage=8000");
    run_for(rig, SECONDS(40), BOTH_RUN);
    assert_figure(rig, "mismatches", 1, figure(rig, "results_checked") - 1);
    rig_stop(rig);
}

TEST(refusals_are_counted_by_reason) {
    for (uint32_t reason = 0; reason < REFUSAL_COUNT; reason++) {
        assert_non_null(REFUSAL_NAMES[reason]);
    }
    Rig *rig = RIG(5, "--clients=8", "--room-size=1", "--ramp=2");
    run_for(rig, SECONDS(4), BOTH_RUN);
    assert_figure(rig, "refused_server_full", 3, 3);
    assert_figure(rig, "refusals", 3, 3);
    assert_figure(rig, "missing", 3, 3);
    assert_figure(rig, "online", 5, 5);
    rig_stop(rig);
}

TEST(those_who_vanish_keep_their_seats_and_those_who_leave_do_not) {
    for (uint32_t vanishes = 0; vanishes < 2; vanishes++) {
        Rig *rig = RIG(100, "--clients=8", "--churn=6", "--rejoin=0", vanishes ? "--vanish=100" : "--vanish=0");
        run_for(rig, SECONDS(20), BOTH_RUN);
        assert_figure(rig, vanishes ? "vanished" : "left", 14, 30);
        assert_figure(rig, vanishes ? "left" : "vanished", 0, 0);
        assert_between(server_stats(rig->server).players - figure(rig, "online") - figure(rig, "vanished"), 0, 1);
        rig_stop(rig);
    }
}

static Rig *churn(char *seed) {
    Rig *rig = RIG(200, "--clients=16", "--room-size=4", "--churn=12", seed);
    run_for(rig, SECONDS(60), BOTH_RUN);
    return rig;
}

TEST(races_go_on_under_churn_and_a_seed_repeats_it) {
    Rig *rigs[] = {churn("--seed=5"), churn("--seed=5"), churn("--seed=6")};
    assert_memory_equal(&rigs[0]->breakdown, &rigs[1]->breakdown, sizeof(Breakdown));
    assert_true(figure(rigs[0], "flaps") != figure(rigs[2], "flaps"));
    for (size_t i = 0; i < COUNT_OF(rigs); i++) {
        assert_figure(rigs[i], "rejoined", 15, 50);
        assert_figure(rigs[i], "races_finished", 4, 40);
        assert_figure(rigs[i], "mismatches", 0, 0);
        assert_figure(rigs[i], "missing", 0, 0);
        assert_figure(rigs[i], "runs_saved", 1, server_stats(rigs[i]->server).counters.counts[COUNT_RUNS_SAVED]);
        rig_stop(rigs[i]);
    }
}

static bool passes(Rig *rig) {
    Judgement judgement;
    thresholds_judge(&rig->flags.thresholds, &rig->breakdown.slices[SLICE_ALL], &rig->summary, NULL, &judgement);
    return judgement.passed;
}

TEST(runs_that_are_not_saved_fail_by_default_and_are_all_counted_once_they_are) {
    Rig *rig = RIG(100, "--clients=8", "--skill=0");
    Path path;
    Error error;
    sqlite3 *locker = NULL;
    REQUIRE(path_join(&path, rig->folder.text, "flaprace.db", &error) && sqlite3_open(path.text, &locker) == SQLITE_OK);
    REQUIRE(sqlite3_exec(locker, "BEGIN IMMEDIATE", NULL, NULL, NULL) == SQLITE_OK);
    run_for(rig, SECONDS(60), BOTH_RUN);
    assert_figure(rig, "runs_saved", 0, 0);
    assert_figure(rig, "runs_unsaved", 16, figure(rig, "runs_ended"));
    assert_false(passes(rig));
    sqlite3_close(locker);
    run_for(rig, SECONDS(1), BOTH_RUN);
    const double saved = (double)server_stats(rig->server).counters.counts[COUNT_RUNS_SAVED];
    assert_figure(rig, "runs_saved", saved, saved);
    assert_true(passes(rig));
    rig_stop(rig);
}

TEST(clients_that_get_no_room_fail_by_default) {
    Rig *rig = RIG(100, "--clients=40", "--room-size=8");
    GameSettings settings = server_default_settings().game;
    settings.max_rooms = 1;
    admin_ops_set_settings(server_borrow(rig->server), &settings);
    server_return(rig->server);
    run_for(rig, SECONDS(3), BOTH_RUN);
    assert_figure(rig, "roomless", 32, 32);
    assert_false(passes(rig));
    rig_stop(rig);
}

TEST(clients_come_and_go_as_the_stages_say) {
    Rig *rig = RIG(100, "--stage=ramp to 8 over 2s, spike to 20 for 3s, hold for 3s",
                   "--stage=spike to 12 for 2s, ramp to 0 over 4s, hold for 2s");
    static const uint32_t ONLINE[] = {4, 8, 20, 20, 20, 8, 8, 8, 12, 12, 7, 5, 3, 1, 0, 0}; /* late in each second */
    for (size_t i = 0; i < COUNT_OF(ONLINE); i++) {
        run_for(rig, MILLISECONDS(i == 0 ? 950 : 1000), BOTH_RUN);
        assert_figure(rig, "online", ONLINE[i], ONLINE[i]);
    }
    assert_figure(rig, "visits", 24, 24);
    assert_figure(rig, "left", 24, 24);
    assert_true(passes(rig));
    rig_stop(rig);
}

TEST(clients_that_a_spike_could_not_get_in_are_still_missing_after_it) {
    Rig *rig = RIG(6, "--room-size=1", "--stage=hold at 4 for 1s, spike to 10 for 3s, hold for 2s");
    run_for(rig, SECONDS(6), BOTH_RUN);
    assert_figure(rig, "missing", 4, 4);
    assert_false(passes(rig));
    rig_stop(rig);
}

RUN_TESTS(CASE(clients_come_and_go_as_the_stages_say),
          CASE(clients_that_a_spike_could_not_get_in_are_still_missing_after_it),
          CASE(clients_with_a_few_turns_a_second_race_as_players_do_and_count_what_the_server_counts),
          CASE(clients_race_through_several_workers_and_come_and_go_there), CASE(two_hundred_race_in_one_room),
          CASE(a_ramp_brings_clients_in_evenly_and_misses_none_that_are_not_due),
          CASE(a_run_may_end_in_a_ramp_but_a_client_that_cannot_connect_is_soon_missing),
          CASE(the_steady_slice_has_the_clients_that_connected_during_the_ramp),
          CASE(a_slow_link_shows_in_the_delays_of_the_clients_that_have_it),
          CASE(a_stall_is_blamed_on_the_side_that_stalled),
          CASE(a_result_that_is_not_what_the_client_flew_is_a_mismatch), CASE(refusals_are_counted_by_reason),
          CASE(those_who_vanish_keep_their_seats_and_those_who_leave_do_not),
          CASE(races_go_on_under_churn_and_a_seed_repeats_it),
          CASE(runs_that_are_not_saved_fail_by_default_and_are_all_counted_once_they_are),
          CASE(clients_that_get_no_room_fail_by_default))
