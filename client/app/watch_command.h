/* flaprace watch FILE: plays a replay in the game's window. */
#pragma once

#include "common/base/error.h"

ExitCode watch_command(int count, char *const *arguments);
