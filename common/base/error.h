/* Why something failed, in words for the person who can fix it. A function that can fail takes an Error last and
 * returns false or NULL. */
#pragma once

#include "common/base/text/text.h"

typedef struct {
    char text[512];
} Error;

typedef enum {
    EXIT_OK = 0,
    EXIT_FAILED = 1,
    EXIT_USAGE = 2,
} ExitCode;

void error_format(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sets the text and is false, for `return FAIL(error, ...)`. A macro, so that analysers can see the false. */
#define FAIL(error, ...) (error_format(error, __VA_ARGS__), false)
