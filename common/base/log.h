/* The log: one printable line an event, written at once. Any thread may write to it, and a NULL log discards what it is
 * given. Past LOG_BURST lines, and then LOG_LINES_PER_SECOND, lines are counted and not written. */
#pragma once

#include <stdio.h>

#include "common/base/text.h"

enum {
    LOG_LINES_PER_SECOND = 20,
    LOG_BURST = 200,
};

typedef enum {
    LOG_LEVEL_DEBUG,
    LOG_LEVEL_INFO,
    LOG_LEVEL_WARNING,
    LOG_LEVEL_ERROR,
    LOG_LEVEL_COUNT,
} LogLevel;

typedef struct Log Log;

/* Lines below `threshold` are left out. */
Log *log_create(FILE *stream, LogLevel threshold);
void log_destroy(Log *log);

/* With `json`, each line is an object with a time, a level and a message. */
void log_configure(Log *log, LogLevel threshold, bool json);

void log_write(Log *log, LogLevel level, const char *format, ...) PRINTF_LIKE(3, 4);

#define log_debug(log, ...) log_write(log, LOG_LEVEL_DEBUG, __VA_ARGS__)
#define log_info(log, ...) log_write(log, LOG_LEVEL_INFO, __VA_ARGS__)
#define log_warning(log, ...) log_write(log, LOG_LEVEL_WARNING, __VA_ARGS__)
#define log_error(log, ...) log_write(log, LOG_LEVEL_ERROR, __VA_ARGS__)
