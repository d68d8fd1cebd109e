/* How a run went over time, for plots, in a fixed amount of memory. */
#pragma once

#include "client/load/measure/tally.h"

enum {
    MAX_MOMENTS = 300,
};

typedef enum {
    SERIES_ONLINE,
    SERIES_RACING,
    SERIES_SNAPSHOTS, /* in a second of racing */
    SERIES_INPUTS,
    SERIES_KILOBYTES_DOWN, /* a second, for all */
    SERIES_KILOBYTES_UP,
    SERIES_REFUSALS, /* a second */
    SERIES_DISCONNECTS,
    SERIES_CORRECTIONS,
    SERIES_MEDIANS,                              /* one for each Delay, in milliseconds */
    SERIES_TAILS = SERIES_MEDIANS + DELAY_COUNT, /* the same, at the 99th percentile */
    SERIES_COUNT = SERIES_TAILS + DELAY_COUNT,
} Series;

typedef struct {
    Micros stride;
    uint32_t count;
    double seconds[MAX_MOMENTS];
    double values[SERIES_COUNT][MAX_MOMENTS]; /* NAN where nothing was measured */
    Micros last_at;
    Tally since_last;
} History;

void history_start(History *history, uint32_t seconds);

/* The stretch that ended `elapsed` into the run. */
void history_add(History *history, const Tally *stretch, Micros elapsed);
