/* How a delay is spread, finely enough for percentiles, in a fixed amount of memory. A zeroed LatencyHistogram is
 * empty. */
#pragma once

#include "common/base/os/clock.h"

enum {
    LATENCY_STEPS = 64,     /* buckets to each doubling, so a percentile is at most 1.6% too high */
    LATENCY_DOUBLINGS = 26, /* reaches past half an hour */
};

typedef struct {
    uint64_t count;
    Micros max;
    uint64_t buckets[LATENCY_STEPS * LATENCY_DOUBLINGS];
} LatencyHistogram;

void latency_add(LatencyHistogram *histogram, Micros delay);
void latency_merge(LatencyHistogram *sum, const LatencyHistogram *part);

/* The least delay that `percent` of them did not exceed; 0 if there are none. At 100 it is exact. */
Micros latency_percentile(const LatencyHistogram *histogram, uint32_t percent);
