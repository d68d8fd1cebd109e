/* For modes in which a crash only costs time. */
#pragma once

#include "common/sim/run.h"

enum {
    RESTART_TICKS = TICKS_PER_SECOND,
};

/* Once a crashed bird has been out that long, puts it back after the last pipe it passed, level with the next gap. In a
 * set piece it is put low, where there is room for a flap. */
RunEvents restart_when_due(Run *run, const Course *course);
