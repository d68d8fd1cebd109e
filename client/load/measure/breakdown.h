/* A run's tallies and figures in slices: all of it, all but its ramps, and by link, transport and mode. */
#pragma once

#include "client/load/measure/server_metrics.h"
#include "client/load/plan/plan.h"

typedef enum {
    SLICE_ALL,
    SLICE_STEADY,
    SLICE_CLEAN,
    SLICE_IMPAIRED,
    SLICE_TRANSPORTS,                                 /* one for each Transport */
    SLICE_MODES = SLICE_TRANSPORTS + TRANSPORT_COUNT, /* one for each ModeId */
    SLICE_COUNT = SLICE_MODES + MODE_COUNT,
} Slice;

/* As thresholds and reports call it. */
const char *slice_name(uint32_t slice);

/* A zeroed one is empty. */
typedef struct {
    Tally slices[SLICE_COUNT];
    Micros steady_time;
} Breakdown;

/* Adds what clients of that role measured to each slice that they are in. */
void breakdown_add(Breakdown *breakdown, const Role *role, const Tally *tally);

/* Adds other players over the same stretch. */
void breakdown_merge(Breakdown *sum, const Breakdown *part);

/* Adds the same players over the next stretch. `steady_time` is its length, or 0 if it was part of a ramp. */
void breakdown_extend(Breakdown *sum, const Breakdown *next, Micros steady_time);

/* Each slice has the clients' figures, none of them measured if it is empty. SLICE_ALL has the server's too. */
typedef struct {
    Figures slices[SLICE_COUNT];
} Summary;

void summary_of(const Breakdown *breakdown, const ServerMetrics *metrics, Micros elapsed, Summary *summary);

/* Has every key, and nothing measured. The caller frees it. */
Summary *summary_create_empty(void);

bool summary_has(const Summary *summary, uint32_t slice);
