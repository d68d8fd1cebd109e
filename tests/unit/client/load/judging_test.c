/* From delays to percentiles, from figures to a judgement, and from judgements to a search's answer. */
#include <math.h>
#include <stdlib.h>

#include "client/load/search.h"
#include "common/base/memory.h"
#include "tests/support/test.h"

TEST(a_percentile_is_never_low_and_at_most_one_bucket_high) {
    LatencyHistogram halves[2] = {{0}};
    assert_int_equal(latency_percentile(&halves[0], 99), 0);
    for (Micros i = 1; i <= 10000; i++) {
        latency_add(&halves[i % 2], i * 37);
    }
    latency_merge(&halves[0], &halves[1]);
    for (uint32_t percent = 1; percent < 100; percent++) {
        const double exact = 3700.0 * percent;
        assert_between(latency_percentile(&halves[0], percent), exact, exact * 1.016);
    }
    assert_int_equal(latency_percentile(&halves[0], 100), 370000);
    latency_add(&halves[0], SECONDS(1000000));
    assert_int_equal(latency_percentile(&halves[0], 100), SECONDS(1000000));
}

/* Of a run with three corrections and, among 200 visits by WebSocket, one refusal. Every acknowledgement took `ack_ms`.
 * In its baseline they took 100 ms. */
static Judgement judge(const char *text, uint32_t ack_ms, uint32_t lateness_ms) {
    Thresholds thresholds = {0};
    Error error;
    REQUIRE(thresholds_parse(text, &thresholds, &error));
    Tally *tally = memory_new(1, sizeof *tally);
    tally->totals[TOTAL_CORRECTIONS] = 3;
    tally->totals[TOTAL_LEFT] = 150;
    tally->heads[HEADS_CLIENTS] = tally->heads[HEADS_PRESENT] = 50;
    tally_refusal(tally, REFUSAL_STORE_BUSY);
    latency_add(&tally->delays[DELAY_ACK], MILLISECONDS(ack_ms));
    latency_add(&tally->delays[DELAY_LATENESS], MILLISECONDS(lateness_ms));
    Breakdown *breakdown = memory_new(1, sizeof *breakdown);
    breakdown_add(breakdown, &(Role){.transport = TRANSPORT_WEBSOCKET}, tally);
    Summary *summaries = memory_new(2, sizeof *summaries);
    summary_of(breakdown, &(ServerMetrics){0}, SECONDS(1), &summaries[0]);
    breakdown->slices[SLICE_ALL].delays[DELAY_ACK].max = MILLISECONDS(100);
    summary_of(breakdown, &(ServerMetrics){0}, SECONDS(1), &summaries[1]);
    Judgement judgement;
    thresholds_judge(&thresholds, tally, &summaries[0], &summaries[1], &judgement);
    free(summaries);
    free(breakdown);
    free(tally);
    return judgement;
}

TEST(each_sign_means_what_it_says_and_all_must_hold) {
    assert_true(
        judge("corrections<4,corrections<=3,corrections=3, corrections == 3 ,corrections>=3,corrections>2.5", 0, 0)
            .passed);
    static const char *const FAILING[] = {"corrections<3",  "corrections<=2", "corrections=2",        "corrections=4",
                                          "corrections>=4", "corrections>3",  "flaps=0,corrections=0"};
    for (size_t i = 0; i < COUNT_OF(FAILING); i++) {
        assert_false(judge(FAILING[i], 0, 0).passed);
    }
}

TEST(a_delay_that_was_never_measured_fails_its_threshold) {
    assert_false(judge("save_ms_p99<1000", 0, 0).passed);
}

TEST(a_failure_is_doubtful_only_if_the_tools_lateness_could_explain_it) {
    assert_false(judge("ack_ms_p99<100", 120, 1).doubtful);
    assert_true(judge("ack_ms_p99<100", 120, 15).doubtful);
    assert_false(judge("ack_ms_p99<100", 120, 15).tool_behind);
    assert_false(judge("ack_ms_p99<100", 900, 40).doubtful);
    assert_true(judge("ack_ms_p99<100", 900, 40).tool_behind);
    assert_false(judge("corrections=0", 50, 15).doubtful);
    assert_true(judge("corrections=0", 50, 40).doubtful);
}

TEST(a_bad_threshold_is_refused_with_its_cause) {
    static const char *const CASES[][2] = {{"ack_ms_p99", "a sign and a number"},
                                           {"ack_p99<1", "Did you mean ack_ms_p99?"},
                                           {"flaps<", "not a number"},
                                           {"flaps<nan", "not a number"},
                                           {"ack_ms_p99<5s", "no unit"},
                                           {"flaps<1%", "not a share"},
                                           {"stedy.flaps<1", "Did you mean steady?"},
                                           {"udp.server_rooms_max<1", "no figure"},
                                           {"flaps<baseline+5", "not a margin"},
                                           {"flaps<1,", "a sign and a number"}};
    Error error;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Thresholds thresholds = {0};
        assert_false(thresholds_parse(CASES[i][0], &thresholds, &error));
        assert_contains(error.text, CASES[i][1]);
    }
    Thresholds full = {.count = MAX_THRESHOLDS};
    assert_false(thresholds_parse("flaps>0", &full, &error));
    assert_contains(error.text, "at most");
}

TEST(a_typed_threshold_replaces_the_usual_one_on_its_figure) {
    Thresholds thresholds = {0};
    Error error;
    REQUIRE(thresholds_parse("missing<=5", &thresholds, &error));
    thresholds_add_usual(&thresholds, "missing=0,mismatches=0");
    assert_int_equal(thresholds.count, 2);
    assert_between(thresholds.rows[0].bound, 5, 5);
    assert_string_equal(thresholds.rows[1].key, "mismatches");
}

static Search search_with(uint32_t first, uint32_t most, uint32_t server_holds, uint32_t tool_holds) {
    Search search;
    for (search_start(&search, first, most); search.next != 0;) {
        const Judgement judgement =
            judge("ack_ms_p99<100", search.next > server_holds ? 500 : 50, search.next > tool_holds ? 40 : 0);
        search_record(&search, &judgement);
    }
    return search;
}

TEST(a_search_ends_within_a_twentieth_of_what_the_server_holds) {
    static const uint32_t CAPACITIES[] = {0, 1, 7, 99, 100, 101, 2345, 49999};
    for (size_t i = 0; i < 2 * COUNT_OF(CAPACITIES); i++) {
        const uint32_t capacity = CAPACITIES[i / 2];
        const Search search = search_with(i % 2 == 0 ? 1 : 100, 50000, capacity, UINT32_MAX);
        assert_between(search.holds, capacity / 1.05, capacity);
        assert_int_equal(search.limit, LIMIT_SERVER);
        assert_true(search.count < MAX_SEARCH_STEPS);
    }
}

TEST(a_search_says_when_the_server_was_not_the_limit) {
    const Search capped = search_with(100, 700, 5000, 5000);
    assert_int_equal(capped.holds, 700);
    assert_int_equal(capped.limit, LIMIT_CLIENTS);
    const Search tired = search_with(100, 9000, 5000, 1000);
    assert_between(tired.holds, 950, 1000);
    assert_int_equal(tired.limit, LIMIT_TOOL);
    assert_contains(search_conclusion(&tired).text, "the server may hold more");
}

TEST(a_search_does_not_blame_the_server_for_a_figure_that_was_never_measured) {
    Search search;
    search_start(&search, 1, 10);
    const Judgement judgement = judge("save_ms_p99<100", 0, 0);
    search_record(&search, &judgement);
    assert_int_equal(search.limit, LIMIT_TOOL);
    assert_string_equal(search.steps[0].words, "save_ms_p99 was never measured");
}

TEST(the_history_of_a_long_run_has_all_of_it_in_coarser_steps) {
    History *history = memory_new(1, sizeof *history);
    Tally *second = memory_new(1, sizeof *second);
    second->heads[HEADS_ONLINE] = 7;
    second->totals[TOTAL_BYTES_UP] = 2000;
    history_start(history, 1200);
    for (Micros elapsed = SECONDS(1); elapsed <= SECONDS(1200); elapsed += SECONDS(1)) {
        history_add(history, second, elapsed);
    }
    const uint32_t last = history->count - 1;
    assert_between(history->seconds[last], 1200, 1200);
    assert_between(history->values[SERIES_ONLINE][last], 7, 7);
    assert_between(history->values[SERIES_KILOBYTES_UP][last], 2, 2);
    assert_true(isnan(history->values[SERIES_TAILS + DELAY_ACK][last]));
    free(second);
    free(history);
}

TEST(a_rate_is_a_share_of_its_figures_whole) {
    const Judgement judgement = judge("refusals<1%, refused_store_busy = 0.5 %, refusals<0.5%, runs_unsaved<1%", 0, 0);
    assert_true(judgement.findings[0].held && judgement.findings[1].held);
    assert_false(judgement.findings[2].held);
    assert_string_equal(judgement.findings[2].threshold, "refusals<0.5%");
    assert_string_equal(figure_format(&judgement.findings[2].figure).text, "0.50%");
    assert_false(judgement.findings[3].figure.measured);
}

TEST(a_threshold_on_a_slice_fails_if_nobody_was_in_it) {
    assert_true(judge("websocket.corrections=3, Clean.refusals<1%", 0, 0).passed);
    assert_false(judge("udp.corrections=0", 0, 0).passed);
    assert_false(judge("server_rooms_max<5", 0, 0).passed);
}

TEST(a_bound_can_be_the_baselines_figure_with_a_margin) {
    assert_true(judge("ack_ms_max<=baseline, ack_ms_max > baseline - 1 %", 100, 0).passed);
    assert_true(judge("ack_ms_max<=baseline+10%", 110, 0).passed);
    assert_true(judge("ack_ms_max=baseline+15%", 115, 0).passed);
    assert_false(judge("ack_ms_max<=baseline+10%", 111, 0).passed);
}

TEST(the_steady_slice_leaves_out_the_ramps) {
    Breakdown *run = memory_new(2, sizeof *run);
    Tally *second = &run[1].slices[SLICE_ALL];
    second->heads[HEADS_CLIENTS] = 1;
    second->totals[TOTAL_FLAPS] = 2;
    breakdown_extend(run, &run[1], 0);
    breakdown_extend(run, &run[1], SECONDS(1));
    assert_int_equal(run->slices[SLICE_ALL].totals[TOTAL_FLAPS], 4);
    assert_int_equal(run->slices[SLICE_STEADY].totals[TOTAL_FLAPS], 2);
    free(run);
}

RUN_TESTS(CASE(a_rate_is_a_share_of_its_figures_whole), CASE(a_threshold_on_a_slice_fails_if_nobody_was_in_it),
          CASE(a_bound_can_be_the_baselines_figure_with_a_margin), CASE(the_steady_slice_leaves_out_the_ramps),
          CASE(a_percentile_is_never_low_and_at_most_one_bucket_high),
          CASE(each_sign_means_what_it_says_and_all_must_hold),
          CASE(a_delay_that_was_never_measured_fails_its_threshold),
          CASE(a_failure_is_doubtful_only_if_the_tools_lateness_could_explain_it),
          CASE(a_bad_threshold_is_refused_with_its_cause), CASE(a_typed_threshold_replaces_the_usual_one_on_its_figure),
          CASE(a_search_ends_within_a_twentieth_of_what_the_server_holds),
          CASE(a_search_says_when_the_server_was_not_the_limit),
          CASE(a_search_does_not_blame_the_server_for_a_figure_that_was_never_measured),
          CASE(the_history_of_a_long_run_has_all_of_it_in_coarser_steps))
