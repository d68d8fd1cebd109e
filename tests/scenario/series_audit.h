/* Follows a room through the eyes of one client that never leaves it, keeps the books of its series independently, and
 * fails the test as soon as the room breaks a rule of its format. */
#pragma once

#include "tests/scenario/world.h"

typedef struct {
    const Client *witness;
    uint32_t races;  /* audited so far */
    uint32_t series; /* seen to their end */
    uint32_t results_seen;
    uint64_t last_seed;
    SeatInfo seats[MAX_SEATS]; /* after the last round of a series that goes on */
    SeriesInfo standing;       /* likewise; or zeroed */
} SeriesAudit;

/* After each world_step(). */
void series_audit_step(SeriesAudit *audit);
