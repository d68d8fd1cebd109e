/* How a worker bears more work than it has time for, without changing any result.
 *
 * First it sends half the snapshots, which only makes rivals less exact. Then it takes no new players. And for as long
 * as it was not listening, the grace does not run: input that it failed to hear was not late. */
#pragma once

#include "common/base/clock.h"
#include "common/wire/message.h"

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

    Micros listened_at;
    Micros excuse;
} Governor;

/* After each tick, with how long it took. Returns whether the strain has changed. */
bool governor_note_work(Governor *governor, Micros now, Micros work);

/* Before each tick's reading. `behind` if the last one left datagrams unread. */
void governor_note_listening(Governor *governor, Micros now, bool behind);

/* What to add to the grace. */
Tick governor_excuse(const Governor *governor);
