/* How a worker bears more work than it has time for, without changing any result.
 *
 * First it sends half the snapshots, which only makes rivals less exact. Then it takes no new players. */
#pragma once

#include <stdbool.h>

#include "common/base/os/clock.h"

typedef enum {
    STRAIN_NONE,
    STRAIN_THINNING,
    STRAIN_REFUSING,
} Strain;

typedef struct {
    Strain strain;
    Micros window_began; /* 0 before the first tick */
    Micros work;         /* in this window */
    uint32_t busy_windows;
    uint32_t calm_windows;

} Governor;

/* After each tick, with how long it took. Returns whether the strain has changed. */
bool governor_note_work(Governor *governor, Micros now, Micros work);
