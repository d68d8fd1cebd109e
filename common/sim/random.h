/* Seeded numbers for courses, bots and tests (SplitMix64). Predictable by design: never for secrets. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

uint64_t random_next(Random *random);

/* Uniform from `low` to `high`, both included. */
int32_t random_between(Random *random, int32_t low, int32_t high);

/* Bell-shaped about 0, and never further out than 3.5 deviations. */
int32_t random_normal(Random *random, int32_t deviation);

/* The generator for item `index` of `seed`, reached without drawing the items before it. */
Random random_for(uint64_t seed, uint64_t index);

/* Folds a value into a running hash. */
uint64_t hash_mix(uint64_t hash, int64_t value);
