/* `flaprace ping`: knocks at a server, without joining it, and says what answered. */
#pragma once

#include "common/base/error.h"

ExitCode ping_run(int count, char *const *arguments);
