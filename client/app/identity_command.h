/* `flaprace identity`: shows who you are, and moves that to another computer. */
#pragma once

#include "common/base/error.h"

ExitCode identity_command(int count, char *const *arguments);
