/* `flaprace course`, `maze` and `trace`: the simulation as text, in world units. Each is given the arguments after
 * its own name. */
#pragma once

#include "common/base/error.h"

ExitCode inspect_course(int count, char *const *arguments);
ExitCode inspect_maze(int count, char *const *arguments);
ExitCode inspect_trace(int count, char *const *arguments);
