/* A mode is one file that fills in this struct, and one row in mode.c. Nothing outside the simulation and the
 * drawing asks which mode it is in. No mode may let one bird change another's flight. */
#pragma once

#include "common/sim/run.h"

struct Mode {
    ModeId id;
    const char *name; /* as typed and stored */
    const char *title;
    const char *lesson; /* one line that teaches it */

    Pipe (*pipe)(const Course *course, int32_t index);

    /* Applies the mode's own rules to a bird that has just moved, and returns `events` with any of its own. It must
     * end the run by MAX_RUN_TICKS. */
    RunEvents (*after_step)(Run *run, const Course *course, RunEvents events);

    /* Orders runs, ended or not: higher is better. */
    int64_t (*merit)(const Run *run);
};

const Mode *mode_get(ModeId id);

extern const Mode SURVIVAL_MODE;
