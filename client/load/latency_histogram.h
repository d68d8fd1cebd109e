/* How a delay is spread, finely enough for percentiles, in a fixed amount of memory. A zeroed Spread is empty. */
#pragma once

#include "common/base/os/clock.h"

enum {
    SPREAD_STEPS = 64,     /* buckets to each doubling, so a percentile is at most 1.6% too high */
    SPREAD_DOUBLINGS = 26, /* reaches past half an hour */
};

typedef struct {
    uint64_t count;
    Micros max;
    uint64_t buckets[SPREAD_STEPS * SPREAD_DOUBLINGS];
} Spread;

void spread_add(Spread *spread, Micros delay);
void spread_merge(Spread *sum, const Spread *part);

/* The least delay that `percent` of them did not exceed; 0 if there are none. At 100 it is exact. */
Micros spread_percentile(const Spread *spread, uint32_t percent);
