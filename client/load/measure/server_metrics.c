#include "client/load/measure/server_metrics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PREFIX "flaprace_"
#define BOUND_LABEL "le=\""
#define MAX_VALUE 1e18

static const char *const NAMES[METRIC_COUNT] = {
    [METRIC_PLAYERS] = "players",
    [METRIC_ROOMS] = "rooms",
    [METRIC_OVERLOAD] = "overload_level",
    [METRIC_MEMORY] = "resident_memory_bytes",
    [METRIC_SAVES_WAITING] = "store_saves_waiting",
    [METRIC_CPU] = "cpu_seconds_total",
    [METRIC_RUNS_SAVED] = "store_runs_saved_total",
    [METRIC_REFUSALS] = "refusals_total",
    [METRIC_REJECTIONS] = "rejections_total",
    [METRIC_COMMIT_TIME] = "store_commit_seconds_sum",
    [METRIC_COMMITS] = "store_commit_seconds_count",
    [METRIC_TICK_TIME] = "tick_seconds_sum",
    [METRIC_TICKS] = "tick_seconds_count",
    [METRIC_TICK_BUCKETS] = "tick_seconds_bucket",
    [METRIC_LATENESS_BUCKETS] = "tick_lateness_seconds_bucket",
};

static uint32_t bucket_named(const char *labels) {
    const char *label = strstr(labels, BOUND_LABEL);
    const double seconds = label != NULL ? strtod(label + strlen(BOUND_LABEL), NULL) : (double)INFINITY;
    uint32_t bucket = 0;
    while (bucket < HISTOGRAM_BUCKETS && seconds > in_seconds(histogram_bound(bucket) + 1)) {
        bucket++;
    }
    return bucket;
}

static void combine(MetricValues *sum, uint32_t metric, double value) {
    sum->has[metric] = true;
    sum->values[metric] = metric == METRIC_OVERLOAD ? fmax(sum->values[metric], value) : sum->values[metric] + value;
}

/* Of a line without its prefix. */
static bool parse_sample(const char *line, MetricValues *reading) {
    const size_t length = strcspn(line, "{ ");
    const char *labels_end = strrchr(line, '}');
    const char *number = labels_end != NULL ? labels_end + 1 : line + length;
    char *end = NULL;
    const double value = strtod(number, &end);
    for (uint32_t metric = 0; metric < METRIC_COUNT && end > number && value >= 0 && value < MAX_VALUE; metric++) {
        if (NAMES[metric] != NULL && strlen(NAMES[metric]) == length && strncmp(line, NAMES[metric], length) == 0) {
            combine(reading, metric + (metric >= METRIC_TICK_BUCKETS ? bucket_named(line) : 0), value);
            return true;
        }
    }
    return false;
}

bool metric_values_parse(const char *text, MetricValues *reading) {
    *reading = (MetricValues){0};
    bool any = false;
    while (*text != '\0') {
        char line[256];
        const size_t length = strcspn(text, "\n");
        if (text_format(line, sizeof line, "%.*s", (int)length, text) && text_starts_with(line, PREFIX)) {
            any = parse_sample(line + strlen(PREFIX), reading) || any;
        }
        text += length + strspn(text + length, "\n");
    }
    return any;
}

/* Counters only fall when their server has started again, and then all of them count from 0. */
static bool has_restarted(const MetricValues *before, const MetricValues *now) {
    for (uint32_t metric = METRIC_FIRST_COUNTER; metric < METRIC_COUNT; metric++) {
        if (now->has[metric] && now->values[metric] < before->values[metric]) {
            return true;
        }
    }
    return false;
}

static void add_reading(ServerMetrics *metrics, MetricValues *latest, const MetricValues *now, MetricValues *gauges) {
    const bool restarted = has_restarted(latest, now);
    bool answered = false;
    for (uint32_t metric = 0; metric < METRIC_COUNT; metric++) {
        answered = answered || now->has[metric];
        if (now->has[metric] && metric < METRIC_FIRST_COUNTER) {
            combine(gauges, metric, now->values[metric]);
        } else if (now->has[metric] && latest->has[metric]) {
            combine(&metrics->run, metric, now->values[metric] - (restarted ? 0 : latest->values[metric]));
        }
    }
    if (answered) {
        *latest = *now;
    } else {
        metrics->failed_reads++;
    }
}

void server_metrics_add(ServerMetrics *metrics, MetricValues *latest, const MetricValues *readings, uint32_t count) {
    MetricValues gauges = {0};
    for (uint32_t i = 0; i < count; i++) {
        add_reading(metrics, &latest[i], &readings[i], &gauges);
    }
    for (uint32_t metric = 0; metric < METRIC_FIRST_COUNTER; metric++) {
        metrics->run.has[metric] = metrics->run.has[metric] || gauges.has[metric];
        metrics->run.values[metric] = fmax(metrics->run.values[metric], gauges.values[metric]);
    }
    metrics->rounds++;
}

static void add_ratio(Figures *figures, const char *key, const MetricValues *run, Metric metric, double divisor,
                      int decimals) {
    const bool measured = run->has[metric] && divisor > 0;
    figures_add(figures, key, measured ? run->values[metric] / divisor : 0, decimals)->measured = measured;
}

/* The bound of the bucket that holds it, or else the last bound. */
static void add_p99(Figures *figures, const char *key, const double *buckets) {
    const double count = buckets[HISTOGRAM_BUCKETS];
    size_t bucket = 0;
    while (bucket < HISTOGRAM_BUCKETS - 1 && buckets[bucket] < 0.99 * count) {
        bucket++;
    }
    figures_add(figures, key, in_milliseconds(histogram_bound(bucket)), 2)->measured = count > 0;
}

void server_metrics_add_figures(const ServerMetrics *metrics, Micros elapsed, Figures *figures) {
    const MetricValues *run = &metrics->run;
    figures->topic = TOPIC_SERVER;
    add_ratio(figures, "server_players_max", run, METRIC_PLAYERS, 1, 0);
    add_ratio(figures, "server_rooms_max", run, METRIC_ROOMS, 1, 0);
    add_ratio(figures, "server_overload_level_max", run, METRIC_OVERLOAD, 1, 0);
    add_ratio(figures, "server_memory_mb_max", run, METRIC_MEMORY, 1e6, 1);
    add_ratio(figures, "server_cpu_percent", run, METRIC_CPU, in_seconds(elapsed) / 100, 1);
    add_ratio(figures, "server_tick_ms_mean", run, METRIC_TICK_TIME, run->values[METRIC_TICKS] / 1000, 3);
    add_p99(figures, "server_tick_ms_p99", &run->values[METRIC_TICK_BUCKETS]);
    add_p99(figures, "server_tick_lateness_ms_p99", &run->values[METRIC_LATENESS_BUCKETS]);
    add_ratio(figures, "server_commit_ms_mean", run, METRIC_COMMIT_TIME, run->values[METRIC_COMMITS] / 1000, 2);
    add_ratio(figures, "server_saves_waiting_max", run, METRIC_SAVES_WAITING, 1, 0);
    add_ratio(figures, "server_runs_saved", run, METRIC_RUNS_SAVED, 1, 0);
    add_ratio(figures, "server_refusals", run, METRIC_REFUSALS, 1, 0);
    add_ratio(figures, "server_rejections", run, METRIC_REJECTIONS, 1, 0);
    figures_add(figures, "server_failed_reads", metrics->failed_reads, 0)->measured = metrics->rounds > 0;
}
