/* The simulation's units. Everything is an integer, so every machine gets the same answer. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    TICKS_PER_SECOND = 60,
    WORLD_UNIT = 36000, /* the least scale at which every number in the rule sets is whole */
    PACE_STEPS = 120,   /* a bird's forward speed changes by these parts of the rules' */
    MAX_RUN_TICKS = 10 * 60 * TICKS_PER_SECOND,
};

typedef int32_t Tick;    /* counted from go, so negative during a countdown */
typedef int32_t Length;  /* WORLD_UNIT to the unit, y up */
typedef int32_t Speed;   /* Length per tick */
typedef int32_t Degrees; /* anticlockwise, so positive is nose up */

static inline int32_t min_i32(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max_i32(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t clamp_i32(int32_t value, int32_t low, int32_t high) {
    return min_i32(max_i32(value, low), high);
}

static inline int32_t abs_i32(int32_t value) {
    return value < 0 ? -value : value;
}

/* The value `part / whole` of the way from `from` to `to`, stopping at either end. */
static inline int32_t blend_i32(int32_t from, int32_t to, int32_t part, int32_t whole) {
    return from + (int32_t)((int64_t)(to - from) * clamp_i32(part, 0, whole) / whole);
}
