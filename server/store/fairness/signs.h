/* Signs that a program flew a run, worked out from its replay. They prove nothing, and are only for an operator to
 * weigh: see docs/fair-play.md. */
#pragma once

#include "common/sim/replay.h"

typedef struct {
    uint32_t presses; /* that were compared with the autopilot's: all of them, or an even sample of a long run's */
    /* Per cent. Among pipes, how near the middle of each gap the bird passed; without, how seldom it stood still. */
    uint32_t precision;
    uint32_t timing_ms; /* how far a press was from the autopilot's, on average */
    uint32_t agreement; /* per cent of presses that the autopilot would have made on the very same tick */
} Signs;

/* False if the replay cannot be read. It flies the run again, which takes milliseconds, so it is for neither a tick nor
 * the store's threads. */
bool signs_of_replay(const uint8_t *bytes, size_t size, Signs *signs);

/* Orders runs for review, highest first: the agreement, marked down where few presses show it. */
uint32_t signs_weight(const Signs *signs);
