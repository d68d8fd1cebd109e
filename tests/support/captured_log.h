/* A log whose lines are kept for a test to read. */
#pragma once

#include "common/base/os/log.h"
#include "common/base/os/thread.h"

typedef struct {
    Log *log;
    Monitor *monitor; /* holding it blocks the sink */
    char text[256 << 10];
    char copy[256 << 10];
} CapturedLog;

CapturedLog *captured_log_create(LogLevel threshold);
void captured_log_destroy(CapturedLog *captured);

/* All that has been logged so far. Good until the next call. */
const char *captured_log_text(CapturedLog *captured);
