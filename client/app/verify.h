/* `flaprace verify FILE`: flies a replay again and prints what comes of it. */
#pragma once

#include "common/base/error.h"

ExitCode verify_replay(int count, char *const *arguments);
