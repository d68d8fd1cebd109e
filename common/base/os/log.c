#include "common/base/os/log.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/os/process.h"
#include "common/base/os/queue.h"
#include "common/base/os/thread.h"
#include "common/base/rate.h"

#define SINK_TIMEOUT SECONDS(1)

typedef struct {
    int64_t unix_seconds;
    LogLevel level;
    bool json;
    char message[768];
} Entry;

struct Log {
    LogSink *sink;
    void *context;
    Thread *thread;
    Queue *entries;

    Monitor *monitor; /* for all below; never held while the sink is called */
    LogLevel threshold;
    bool json;
    Allowance allowances[LOG_LEVEL_COUNT]; /* apart, so that chatter cannot drown an error */
    uint64_t queued;
    uint64_t written;
    uint64_t dropped;
    uint64_t dropped_untold;
    bool stopping;
};

static const Rate LINE_RATE = {.per_minute = 60 * LOG_LINES_PER_SECOND, .burst = LOG_BURST};

/* The message is printable, so only two characters need escaping for JSON. */
static void write_entry(const Log *log, const Entry *entry) {
    static const char *const LEVELS[LOG_LEVEL_COUNT] = {"debug", "info", "warning", "error"};
    char message[2 * sizeof entry->message];
    char *out = message;
    for (const char *at = entry->message; *at != '\0'; *out++ = *at++) {
        if (entry->json && (*at == '"' || *at == '\\')) {
            *out++ = '\\';
        }
    }
    *out = '\0';
    char line[sizeof message + 96];
    text_format(line, sizeof line,
                entry->json ? "{\"time\":\"%s\",\"level\":\"%s\",\"message\":\"%s\"}\n" : "%s %s %s\n",
                clock_format_utc(entry->unix_seconds).text, LEVELS[entry->level], message);
    log->sink(log->context, line);
}

static void write_entries(void *context) {
    Log *log = context;
    monitor_lock(log->monitor);
    while (!log->stopping) {
        Entry entry;
        if (!queue_pop(log->entries, &entry)) {
            monitor_wait(log->monitor, SECONDS(3600));
            continue;
        }
        monitor_unlock(log->monitor);
        write_entry(log, &entry);
        monitor_lock(log->monitor);
        log->written++;
        monitor_notify(log->monitor);
    }
    monitor_unlock(log->monitor);
}

Log *log_create(LogSink *sink, void *context, LogLevel threshold) {
    Log *log = memory_new(1, sizeof *log);
    *log = (Log){.sink = sink,
                 .context = context,
                 .entries = queue_create(sizeof(Entry), LOG_CAPACITY),
                 .monitor = monitor_create(),
                 .threshold = threshold};
    log->thread = thread_start(write_entries, log);
    return log;
}

static void to_stderr(void *context, const char *line) {
    (void)context;
    process_write_stderr(line);
}

Log *log_create_on_stderr(LogLevel threshold) {
    return log_create(to_stderr, NULL, threshold);
}

static bool enqueue(Log *log, LogLevel level, const char *message) {
    Entry entry = {.unix_seconds = clock_unix_seconds(), .level = level, .json = log->json};
    text_copy(entry.message, sizeof entry.message, message);
    text_make_printable(entry.message);
    const bool queued = queue_push(log->entries, &entry);
    log->queued += queued ? 1 : 0;
    monitor_notify(log->monitor);
    return queued;
}

static void tell_of_dropped_lines(Log *log) {
    char message[128];
    text_format(message, sizeof message, "%llu lines were dropped, as they came too fast or the log was not being read",
                (unsigned long long)log->dropped_untold);
    if (log->dropped_untold > 0 && enqueue(log, LOG_LEVEL_WARNING, message)) {
        log->dropped_untold = 0;
    }
}

bool log_flush(Log *log) {
    monitor_lock(log->monitor);
    Micros deadline = clock_now() + SINK_TIMEOUT;
    for (tell_of_dropped_lines(log); log->written < log->queued && clock_now() < deadline; tell_of_dropped_lines(log)) {
        const uint64_t written = log->written;
        monitor_wait(log->monitor, SINK_TIMEOUT);
        deadline = log->written > written ? clock_now() + SINK_TIMEOUT : deadline;
    }
    const bool flushed = log->written == log->queued;
    monitor_unlock(log->monitor);
    return flushed;
}

void log_destroy(Log *log) {
    if (log == NULL || !log_flush(log)) {
        return;
    }
    monitor_lock(log->monitor);
    log->stopping = true;
    monitor_notify(log->monitor);
    monitor_unlock(log->monitor);
    thread_join(log->thread);
    queue_destroy(log->entries);
    monitor_destroy(log->monitor);
    free(log);
}

void log_configure(Log *log, LogLevel threshold, bool json) {
    monitor_lock(log->monitor);
    log->threshold = threshold;
    log->json = json;
    monitor_unlock(log->monitor);
}

uint64_t log_lines_dropped(Log *log) {
    if (log == NULL) {
        return 0;
    }
    monitor_lock(log->monitor);
    const uint64_t dropped = log->dropped;
    monitor_unlock(log->monitor);
    return dropped;
}

void log_write(Log *log, LogLevel level, const char *format, ...) {
    if (log == NULL) {
        return;
    }
    monitor_lock(log->monitor);
    bool dropped = level >= log->threshold;
    if (dropped && allowance_take(&log->allowances[level], LINE_RATE, clock_now())) {
        char message[sizeof((Entry){0}.message)];
        va_list arguments;
        va_start(arguments, format);
        text_vformat(message, sizeof message, format, arguments);
        va_end(arguments);
        tell_of_dropped_lines(log);
        dropped = !enqueue(log, level, message);
    }
    log->dropped += dropped ? 1 : 0;
    log->dropped_untold += dropped ? 1 : 0;
    monitor_unlock(log->monitor);
}
