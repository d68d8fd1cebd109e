#include "common/base/log.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/rate.h"
#include "common/base/thread.h"

enum {
    MAX_MESSAGE_SIZE = 768,
};

struct Log {
    Monitor *monitor;
    FILE *stream;
    LogLevel threshold;
    bool json;
    Allowance allowances[LOG_LEVEL_COUNT]; /* apart, so that chatter cannot drown an error */
    uint64_t left_out;
};

static const Rate LINE_RATE = {.per_minute = 60 * LOG_LINES_PER_SECOND, .burst = LOG_BURST};

static const char *log_level_name(LogLevel level) {
    static const char *const NAMES[LOG_LEVEL_COUNT] = {"debug", "info", "warning", "error"};
    return NAMES[level];
}

Log *log_create(FILE *stream, LogLevel threshold) {
    Log *log = memory_new(1, sizeof *log);
    *log = (Log){.monitor = monitor_create(), .stream = stream, .threshold = threshold};
    return log;
}

/* The message is printable, so only two characters need escaping for JSON. */
static void write_line(const Log *log, LogLevel level, const char *message) {
    const UtcText time = clock_format_utc(clock_unix_seconds());
    if (log->json) {
        char escaped[2 * MAX_MESSAGE_SIZE];
        char *out = escaped;
        for (; *message != '\0'; *out++ = *message++) {
            if (*message == '"' || *message == '\\') {
                *out++ = '\\';
            }
        }
        *out = '\0';
        fprintf(log->stream, "{\"time\":\"%s\",\"level\":\"%s\",\"message\":\"%s\"}\n", time.text,
                log_level_name(level), escaped);
    } else {
        fprintf(log->stream, "%s %s %s\n", time.text, log_level_name(level), message);
    }
    fflush(log->stream);
}

static void own_up(Log *log) {
    if (log->left_out > 0) {
        char message[96];
        text_format(message, sizeof message, "%llu lines came too fast and were left out",
                    (unsigned long long)log->left_out);
        write_line(log, LOG_LEVEL_WARNING, message);
        log->left_out = 0;
    }
}

void log_destroy(Log *log) {
    if (log != NULL) {
        own_up(log);
        monitor_destroy(log->monitor);
        free(log);
    }
}

void log_configure(Log *log, LogLevel threshold, bool json) {
    monitor_lock(log->monitor);
    log->threshold = threshold;
    log->json = json;
    monitor_unlock(log->monitor);
}

void log_write(Log *log, LogLevel level, const char *format, ...) {
    if (log == NULL) {
        return;
    }
    monitor_lock(log->monitor);
    if (level >= log->threshold && !allowance_take(&log->allowances[level], LINE_RATE, clock_now())) {
        log->left_out++;
    } else if (level >= log->threshold) {
        char message[MAX_MESSAGE_SIZE];
        va_list arguments;
        va_start(arguments, format);
        text_vformat(message, sizeof message, format, arguments);
        va_end(arguments);
        text_make_printable(message);
        own_up(log);
        write_line(log, level, message);
    }
    monitor_unlock(log->monitor);
}
