/* What flaprace-server does when it is given no command: runs the game and its web side until told to stop. */
#pragma once

#include "server/server.h"

ExitCode serve(const ServerSettings *settings, Log *log);
