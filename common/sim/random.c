#include "common/sim/random.h"

#define GOLDEN_GAMMA UINT64_C(0x9E3779B97F4A7C15)

static uint64_t scramble(uint64_t value) {
    value = (value ^ (value >> 30U)) * UINT64_C(0xBF58476D1CE4E5B9);
    value = (value ^ (value >> 27U)) * UINT64_C(0x94D049BB133111EB);
    return value ^ (value >> 31U);
}

uint64_t random_next(Random *random) {
    random->state += GOLDEN_GAMMA;
    return scramble(random->state);
}

int32_t random_between(Random *random, int32_t low, int32_t high) {
    const uint64_t span = (uint64_t)((int64_t)high - low) + 1;
    return (int32_t)(low + (int64_t)(((random_next(random) >> 32U) * span) >> 32U));
}

int32_t random_normal(Random *random, int32_t deviation) {
    /* The sum of four uniform numbers of this reach has a deviation of 1,000. */
    int64_t sum = 0;
    for (int32_t i = 0; i < 4; i++) {
        sum += random_between(random, -866, 866);
    }
    return (int32_t)(sum * deviation / 1000);
}

Random random_for(uint64_t seed, uint64_t index) {
    return (Random){hash_mix(scramble(seed), (int64_t)index)};
}

uint64_t hash_mix(uint64_t hash, int64_t value) {
    return scramble((hash ^ (uint64_t)value) + GOLDEN_GAMMA);
}
