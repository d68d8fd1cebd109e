/* Sprint: first past the last pipe. What its drawing needs to know. */
#pragma once

#include "common/sim/rules.h"

enum {
    SPRINT_PIPES = 30,
    SPRINT_LIMIT = 180 * TICKS_PER_SECOND,
    SPRINT_FULL_BOOST = PACE_STEPS, /* which doubles the speed */
};

typedef struct {
    int32_t boost;
    int32_t nearness; /* to the centre of the last ring, in percent; 0 for a miss */
} SprintRun;

/* A ring stands at the centre of each gap, and counts when the bird's centre is within this of its own. */
Length sprint_ring_radius(const Rules *rules);
Length sprint_finish_x(const Rules *rules);
