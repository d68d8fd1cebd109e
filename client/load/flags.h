/* The load tool's command line. */
#pragma once

#include "client/load/own_server.h"
#include "client/load/plan.h"
#include "client/load/thresholds.h"

#define LOAD_PROGRAM "flaprace-load"

typedef struct {
    Endpoint server; /* its host is empty if the tool is to start its own */
    OwnServerDef own;
    Plan plan;
    uint32_t seconds;
    uint32_t threads;
    Thresholds thresholds;
    uint32_t search_from; /* 0 for a single run */

    bool json;
    bool quiet;
    const char *samples; /* paths, or NULL */
    const char *html;

    /* As typed. The plan has them as Faults. */
    uint32_t round_trip_ms;
    uint32_t jitter_ms;
    uint32_t loss_percent;
    uint32_t duplicate_percent;
    uint32_t outage_ms;
    uint32_t stall_ms;

    char description[1024]; /* the flags that repeat this load, with no password or path */
} Flags;

/* As options_parse(). */
bool flags_parse(int count, char *const *arguments, Flags *flags, ExitCode *exit_code);
