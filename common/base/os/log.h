/* The log: one printable line an event. Any thread may add to it and none waits, since a thread of the log's own does
 * the writing. A NULL log discards what it is given.
 *
 * Lines are dropped, and counted, past LOG_BURST and then LOG_LINES_PER_SECOND, or while LOG_CAPACITY are waiting. */
#pragma once

#include "common/base/text/text.h"

enum {
    LOG_LINES_PER_SECOND = 20,
    LOG_BURST = 200,
    LOG_CAPACITY = 1024,
};

typedef enum {
    LOG_LEVEL_DEBUG,
    LOG_LEVEL_INFO,
    LOG_LEVEL_WARNING,
    LOG_LEVEL_ERROR,
    LOG_LEVEL_COUNT,
} LogLevel;

typedef struct Log Log;

/* Is given each whole line, on the log's thread. It may block. */
typedef void LogSink(void *context, const char *line);

/* Lines below `threshold` are left out. */
Log *log_create(LogSink *sink, void *context, LogLevel threshold);
Log *log_create_on_stderr(LogLevel threshold);

/* Flushes first. A sink that is still blocked is left behind with its thread. */
void log_destroy(Log *log);

/* Waits until every line has been written. False if the sink took none for a second. */
bool log_flush(Log *log);

/* With `json`, each line is an object with a time, a level and a message. */
void log_configure(Log *log, LogLevel threshold, bool json);

uint64_t log_lines_dropped(Log *log);

void log_write(Log *log, LogLevel level, const char *format, ...) PRINTF_LIKE(3, 4);

#define log_debug(log, ...) log_write(log, LOG_LEVEL_DEBUG, __VA_ARGS__)
#define log_info(log, ...) log_write(log, LOG_LEVEL_INFO, __VA_ARGS__)
#define log_warning(log, ...) log_write(log, LOG_LEVEL_WARNING, __VA_ARGS__)
#define log_error(log, ...) log_write(log, LOG_LEVEL_ERROR, __VA_ARGS__)
