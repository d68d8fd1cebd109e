#include "common/base/histogram.h"

Micros histogram_bound(size_t bucket) {
    static const Micros BOUNDS[HISTOGRAM_BUCKETS] = {250,   500,   1000,  2000,   4000,   8000,
                                                     16000, 32000, 64000, 125000, 250000, 1000000};
    return BOUNDS[bucket];
}

void histogram_add(Histogram *histogram, Micros duration) {
    size_t bucket = 0;
    while (bucket < HISTOGRAM_BUCKETS && duration > histogram_bound(bucket)) {
        bucket++;
    }
    histogram->counts[bucket]++;
    histogram->sum += duration;
}

void histogram_merge(Histogram *histogram, const Histogram *other) {
    for (size_t i = 0; i <= HISTOGRAM_BUCKETS; i++) {
        histogram->counts[i] += other->counts[i];
    }
    histogram->sum += other->sum;
}
