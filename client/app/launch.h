/* `flaprace` with no subcommand: reads the flags and starts the game, with or without its window. */
#pragma once

#include "common/base/error.h"

/* `default_server` is the build's, or "". */
ExitCode launch_game(int count, char *const *arguments, const char *default_server);
