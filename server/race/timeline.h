/* A bird's timeline on the server: the ticks its client has confirmed, stepped as the room's clock allows.
 *
 * A press is applied on the tick it names however late it arrives, so lag changes nothing. The room's clock bounds the
 * timeline on both sides, so no client can speed up, slow down or pause. */
#pragma once

#include "common/sim/autopilot.h"
#include "common/wire/message.h"

enum {
    /* How far ahead of the room's clock a client may confirm: the error of an honest estimate, many times over. */
    MAX_INPUT_LEAD = TICKS_PER_SECOND,
};

typedef struct {
    Run run;        /* the authoritative state */
    Tick confirmed; /* the input is final below this tick */
    /* Oldest first: the `run.presses` that have counted, and then those that are waiting for the clock. */
    TimedPress *presses;
    uint32_t count;
    uint32_t capacity;
} Timeline;

typedef enum {
    INPUT_TAKEN,
    INPUT_TOO_EARLY, /* it speaks of the future, and none of it was taken */
    INPUT_TOO_LATE,  /* it adds a press to ticks that are final; the rest was taken */
} InputVerdict;

/* Records newly confirmed input. Ticks that were final already stay as they are. */
InputVerdict timeline_confirm(Timeline *timeline, const InputMessage *input, Tick now);

/* Steps to the confirmed tick, but never past `now`. Ticks below `overdue`, which is the grace behind the room's
 * clock, are stepped whether or not they are confirmed. */
void timeline_advance(Timeline *timeline, const Course *course, Tick now, Tick overdue);

/* Ends the run where it stands. A bird whose client never confirmed tick 0 did not start. */
void timeline_stop(Timeline *timeline, RunEnd reason);

/* A bot's timeline: its pilot's presses are final as they are made. */
void timeline_fly(Timeline *timeline, const Course *course, Autopilot *pilot, Tick until);

/* How many of its presses are before `tick`. */
uint32_t timeline_presses_before(const Timeline *timeline, Tick tick);

/* The presses that counted, for a replay. */
void timeline_write_log(const Timeline *timeline, InputLog *log);

void timeline_free(Timeline *timeline);
