/* What a program prints on stdout. */
#pragma once

#include "common/base/error.h"

/* The last step of main(). Results that could not be written, as on a full disk, turn a success into a failure. */
ExitCode output_finish(const char *program, ExitCode exit_code);
