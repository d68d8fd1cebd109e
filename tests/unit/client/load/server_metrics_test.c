#include "client/load/measure/server_metrics.h"
#include "tests/support/test.h"

typedef struct {
    ServerMetrics metrics;
    MetricValues latest[2];
} Watch;

static void read_two(Watch *watch, const char *first, const char *second) {
    MetricValues readings[2];
    metric_values_parse(first, &readings[0]);
    metric_values_parse(second, &readings[1]);
    server_metrics_add(&watch->metrics, watch->latest, readings, 2);
}

static FigureText shown(const Watch *watch, const char *key) {
    Figures figures = {0};
    server_metrics_add_figures(&watch->metrics, SECONDS(10), &figures);
    return figure_format(figures_find(&figures, key));
}

TEST(gauges_peak_and_counters_gain_over_all_servers_through_a_silence_and_a_restart) {
    Watch watch = {0};
    read_two(&watch, "flaprace_players 1\nflaprace_cpu_seconds_total 100\nflaprace_overload_level 1\n",
             "flaprace_players 9\nflaprace_cpu_seconds_total 50\nflaprace_overload_level 1\n");
    read_two(&watch, "flaprace_players 7\nflaprace_cpu_seconds_total 101.5\n", "");
    read_two(&watch, "flaprace_players 2\nflaprace_cpu_seconds_total 102\n", "flaprace_cpu_seconds_total 0.5\n");
    assert_string_equal(shown(&watch, "server_players_max").text, "10");
    assert_string_equal(shown(&watch, "server_overload_level_max").text, "1");
    assert_string_equal(shown(&watch, "server_cpu_percent").text, "25.0");
    assert_string_equal(shown(&watch, "server_failed_reads").text, "1");
    assert_string_equal(shown(&watch, "server_rooms_max").text, "-");
}

#define TICKS(quick, all)                                                                                     \
    "flaprace_tick_seconds_bucket{le=\"0.00025\"} " quick "\nflaprace_tick_seconds_bucket{le=\"0.004\"} " all \
    "\nflaprace_tick_seconds_bucket{le=\"+Inf\"} " all "\n"

TEST(a_percentile_is_of_the_run_alone_and_labels_add_up) {
    Watch watch = {0};
    read_two(&watch, TICKS("9000", "9000") "flaprace_refusals_total{reason=\"a\"} 1\n", "");
    read_two(&watch,
             TICKS("9090", "9100") "flaprace_refusals_total{reason=\"a\"} 3\nflaprace_refusals_total{reason=\"b c\"} 4",
             "");
    assert_string_equal(shown(&watch, "server_tick_ms_p99").text, "4.00");
    assert_string_equal(shown(&watch, "server_refusals").text, "6");
}

TEST(other_text_has_no_metrics) {
    MetricValues reading;
    assert_false(metric_values_parse(
        "HTTP/1.0 404 Not Found\r\n\r\n# HELP flaprace_rooms 1\nflaprace_rooms NaN\nflaprace_rooms\nflaprace_",
        &reading));
}

RUN_TESTS(CASE(gauges_peak_and_counters_gain_over_all_servers_through_a_silence_and_a_restart),
          CASE(a_percentile_is_of_the_run_alone_and_labels_add_up), CASE(other_text_has_no_metrics))
