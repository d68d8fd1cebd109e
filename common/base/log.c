#include "common/base/log.h"

#include <stdlib.h>

#include "common/base/clock.h"
#include "common/base/memory.h"

struct Log {
    FILE *stream;
    LogLevel threshold;
};

static const char *const LEVEL_NAMES[] = {"debug", "info", "warning", "error"};

Log *log_create(FILE *stream, LogLevel threshold) {
    Log *log = memory_new(1, sizeof *log);
    *log = (Log){.stream = stream, .threshold = threshold};
    return log;
}

void log_destroy(Log *log) {
    free(log);
}

void log_write(Log *log, LogLevel level, const char *format, ...) {
    if (log == NULL || level < log->threshold) {
        return;
    }
    char message[768];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    text_make_printable(message);

    fprintf(log->stream, "%s %s %s\n", clock_format_utc(clock_unix_seconds()).text, LEVEL_NAMES[level], message);
    fflush(log->stream);
}
