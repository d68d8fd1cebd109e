/* The step that the flying modes share: a flap, gravity, and the pipes. */
#pragma once

#include "common/sim/run.h"

RunEvents flight_step(Run *run, const Course *course, Press press);

/* For a mode that has dangers of its own. */
RunEvents flight_crash(Run *run);
