/* The client's estimate of the room's clock. Snapshots say where it should be; it runs on the client's own monotonic
 * clock, slews toward that, and never goes back. */
#pragma once

#include "client/play/connection/recent_peak.h"
#include "common/sim/units.h"

typedef struct {
    Micros offset; /* the room's time is the local time plus this */
    RecentPeak target;
    Micros slewed_at;
} RaceClock;

/* A snapshot of room tick `tick` arrived at `now`, after at least `one_way` on the way. */
void race_clock_hear(RaceClock *clock, Tick tick, Micros one_way, Micros now);

void race_clock_slew(RaceClock *clock, Micros now);

/* With the fraction of the tick that has passed. */
double race_clock_tick(const RaceClock *clock, Micros now);
