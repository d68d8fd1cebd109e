#include "client/load/latency_histogram.h"

#include "common/base/memory.h"

enum {
    LAST_BUCKET = SPREAD_STEPS * SPREAD_DOUBLINGS - 1,
};

static size_t bucket_of(uint64_t delay) {
    size_t halvings = 0;
    for (; delay / 2 >= SPREAD_STEPS; delay /= 2) {
        halvings++;
    }
    const size_t bucket = halvings * SPREAD_STEPS + (size_t)delay;
    return bucket < LAST_BUCKET ? bucket : LAST_BUCKET;
}

static Micros longest_in(size_t bucket) {
    const size_t halvings = bucket < SPREAD_STEPS ? 0 : bucket / SPREAD_STEPS - 1;
    return (Micros)((uint64_t)(bucket - halvings * SPREAD_STEPS + 1) << halvings) - 1;
}

void spread_add(Spread *spread, Micros delay) {
    spread->buckets[bucket_of(delay > 0 ? (uint64_t)delay : 0)]++;
    spread->count++;
    spread->max = delay > spread->max ? delay : spread->max;
}

void spread_merge(Spread *sum, const Spread *part) {
    for (size_t i = 0; i < COUNT_OF(sum->buckets); i++) {
        sum->buckets[i] += part->buckets[i];
    }
    sum->count += part->count;
    sum->max = part->max > sum->max ? part->max : sum->max;
}

Micros spread_percentile(const Spread *spread, uint32_t percent) {
    uint64_t seen = 0;
    for (size_t i = 0; i < LAST_BUCKET; i++) {
        seen += spread->buckets[i];
        if (seen > 0 && seen * 100 >= spread->count * percent) {
            return longest_in(i) < spread->max ? longest_in(i) : spread->max;
        }
    }
    return spread->max;
}
