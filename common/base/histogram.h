/* How a duration is spread, in fixed buckets. */
#pragma once

#include <stddef.h>

#include "common/base/time.h"

enum {
    HISTOGRAM_BUCKETS = 12,
};

typedef struct {
    uint64_t counts[HISTOGRAM_BUCKETS + 1]; /* the last is for all that are longer */
    Micros sum;
} Histogram;

/* The longest duration that falls in the bucket. */
Micros histogram_bound(size_t bucket);

void histogram_add(Histogram *histogram, Micros duration);
void histogram_merge(Histogram *histogram, const Histogram *other);
