/* How a worker bears more work than it has time for, without changing any result.
 *
 * First it sends half the snapshots, which only makes rivals less exact. Then it takes no new players. */
#pragma once

#include <stdbool.h>

#include "common/base/time.h"

typedef enum {
    OVERLOAD_NONE,
    OVERLOAD_THINNING,
    OVERLOAD_REFUSING,
} OverloadLevel;

typedef struct {
    OverloadLevel level;
    Micros window_began; /* 0 before the first tick */
    Micros work;         /* in this window */
    uint32_t busy_windows;
    uint32_t calm_windows;
} Overload;

/* After each tick, with how long it took. Returns whether the level has changed. */
bool overload_note_work(Overload *overload, Micros now, Micros work);
