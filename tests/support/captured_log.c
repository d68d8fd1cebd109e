#include "tests/support/captured_log.h"

#include <stdlib.h>

#include "common/base/memory.h"

static void keep_line(void *context, const char *line) {
    CapturedLog *captured = context;
    monitor_lock(captured->monitor);
    text_append(captured->text, sizeof captured->text, "%s", line);
    monitor_unlock(captured->monitor);
}

CapturedLog *captured_log_create(LogLevel threshold) {
    CapturedLog *captured = memory_new(1, sizeof *captured);
    captured->monitor = monitor_create();
    captured->log = log_create(keep_line, captured, threshold);
    return captured;
}

void captured_log_destroy(CapturedLog *captured) {
    log_destroy(captured->log);
    monitor_destroy(captured->monitor);
    free(captured);
}

const char *captured_log_text(CapturedLog *captured) {
    while (!log_flush(captured->log)) {
    }
    monitor_lock(captured->monitor);
    text_copy(captured->copy, sizeof captured->copy, captured->text);
    monitor_unlock(captured->monitor);
    return captured->copy;
}
