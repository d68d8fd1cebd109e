/* What servers say of themselves at /metrics, added up over a run and over the servers. */
#pragma once

#include "client/load/measure/figures.h"
#include "common/base/histogram.h"

typedef enum {
    METRIC_PLAYERS,
    METRIC_ROOMS,
    METRIC_OVERLOAD,
    METRIC_MEMORY,
    METRIC_SAVES_WAITING,
    METRIC_FIRST_COUNTER, /* those before it are gauges */
    METRIC_CPU = METRIC_FIRST_COUNTER,
    METRIC_RUNS_SAVED,
    METRIC_REFUSALS,
    METRIC_REJECTIONS,
    METRIC_COMMIT_TIME,
    METRIC_COMMITS,
    METRIC_TICK_TIME,
    METRIC_TICKS,
    METRIC_TICK_BUCKETS, /* each of these two is a histogram's cumulative buckets, the last without a bound */
    METRIC_LATENESS_BUCKETS = METRIC_TICK_BUCKETS + HISTOGRAM_BUCKETS + 1,
    METRIC_COUNT = METRIC_LATENESS_BUCKETS + HISTOGRAM_BUCKETS + 1,
} Metric;

typedef struct {
    bool has[METRIC_COUNT];
    double values[METRIC_COUNT];
} MetricValues;

/* Reads Prometheus's text format, adding up a metric's labels. False if the text has none of these metrics. */
bool metric_values_parse(const char *text, MetricValues *reading);

/* A zeroed one is empty. */
typedef struct {
    MetricValues run; /* each gauge at its highest, and what each counter gained */
    uint32_t rounds;
    uint32_t failed_reads;
} ServerMetrics;

/* One round of readings, from `count` servers. A server that did not answer has an empty one. `latest` holds each
 * server's last good reading, and starts zeroed. */
void server_metrics_add(ServerMetrics *metrics, MetricValues *latest, const MetricValues *readings, uint32_t count);

void server_metrics_add_figures(const ServerMetrics *metrics, Micros elapsed, Figures *figures);
