/* flaprace-server with no command: the server itself, with all that watches and steers it. */
#pragma once

#include "common/base/os/log.h"
#include "server/config.h"

/* Returns after a signal or a drain. */
ExitCode serve(const Config *config, const ConfigSources *sources, Log *log);
