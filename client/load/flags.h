/* The load tool's command line. */
#pragma once

#include "client/load/baseline.h"
#include "client/load/measure/thresholds.h"
#include "client/load/plan/plan.h"
#include "client/load/target/own_server.h"

#define LOAD_PROGRAM "flaprace-load"

typedef struct {
    Servers metrics;
    OwnServerDef own;
    Plan plan;
    uint32_t threads;
    Thresholds thresholds;
    uint32_t search_from; /* 0 for a single run */

    bool json;
    bool quiet;
    const char *samples; /* paths, or NULL */
    const char *html;
    const char *scenario;
    const char *baseline_path;
    Baseline baseline; /* for the caller to read from that path */

    /* As typed. The plan has them as Faults. */
    uint32_t round_trip_ms;
    uint32_t jitter_ms;
    uint32_t loss_percent;
    uint32_t duplicate_percent;
    uint32_t outage_ms;
    uint32_t stall_ms;

    char description[DESCRIPTION_CAPACITY]; /* the flags that repeat this load, with no password or path */
} Flags;

/* As options_parse(). */
bool flags_parse(int count, char *const *arguments, Flags *flags, ExitCode *exit_code);
