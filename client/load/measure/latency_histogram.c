#include "client/load/measure/latency_histogram.h"

#include "common/base/memory.h"

enum {
    LAST_BUCKET = LATENCY_STEPS * LATENCY_DOUBLINGS - 1,
};

static size_t bucket_of(uint64_t delay) {
    size_t halvings = 0;
    for (; delay / 2 >= LATENCY_STEPS; delay /= 2) {
        halvings++;
    }
    const size_t bucket = halvings * LATENCY_STEPS + (size_t)delay;
    return bucket < LAST_BUCKET ? bucket : LAST_BUCKET;
}

static Micros longest_in(size_t bucket) {
    const size_t halvings = bucket < LATENCY_STEPS ? 0 : bucket / LATENCY_STEPS - 1;
    return (Micros)((uint64_t)(bucket - halvings * LATENCY_STEPS + 1) << halvings) - 1;
}

void latency_add(LatencyHistogram *histogram, Micros delay) {
    histogram->buckets[bucket_of(delay > 0 ? (uint64_t)delay : 0)]++;
    histogram->count++;
    histogram->max = delay > histogram->max ? delay : histogram->max;
}

void latency_merge(LatencyHistogram *sum, const LatencyHistogram *part) {
    for (size_t i = 0; i < COUNT_OF(sum->buckets); i++) {
        sum->buckets[i] += part->buckets[i];
    }
    sum->count += part->count;
    sum->max = part->max > sum->max ? part->max : sum->max;
}

Micros latency_percentile(const LatencyHistogram *histogram, uint32_t percent) {
    uint64_t seen = 0;
    for (size_t i = 0; i < LAST_BUCKET; i++) {
        seen += histogram->buckets[i];
        if (seen > 0 && seen * 100 >= histogram->count * percent) {
            return longest_in(i) < histogram->max ? longest_in(i) : histogram->max;
        }
    }
    return histogram->max;
}
