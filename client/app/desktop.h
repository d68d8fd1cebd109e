/* The game in a window, on the machine's clock and network. */
#pragma once

#include "client/session/launch_options.h"

/* Returns when the player quits. Failures are reported on stderr. */
ExitCode desktop_run(const LaunchOptions *options);
