/* What the flying modes' practices share. Each mode's own file makes its practice from these. */
#pragma once

#include "common/sim/run.h"

/* Pipes that begin with gaps that are hard to miss. */
Pipe practice_pipe(const Course *course, int32_t index);

/* Holds an idle bird where it is until it flaps. */
void practice_hold(Run *run, const Course *course);

/* For after each step: holds the bird likewise, and keeps it off the ground on the way to the first pipe. */
RunEvents practice_help(Run *run, const Course *course);
