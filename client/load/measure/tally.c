#include "client/load/measure/tally.h"

#include <string.h>

static void add_all(uint64_t *sums, const uint64_t *parts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        sums[i] += parts[i];
    }
}

void tally_merge(Tally *sum, const Tally *part) {
    add_all(sum->totals, part->totals, TOTAL_COUNT);
    add_all(sum->heads, part->heads, HEADS_COUNT);
    add_all(sum->refusals, part->refusals, REFUSAL_COUNT);
    for (size_t i = 0; i < DELAY_COUNT; i++) {
        latency_merge(&sum->delays[i], &part->delays[i]);
    }
}

void tally_extend(Tally *sum, const Tally *next) {
    memset(sum->heads, 0, sizeof sum->heads);
    tally_merge(sum, next);
}

void tally_refusal(Tally *tally, RefusalReason reason) {
    tally->refusals[reason]++;
    tally->totals[TOTAL_REFUSALS]++;
}
