#include "common/base/os/log.h"

#include <string.h>

#include "tests/support/captured_log.h"
#include "tests/support/test.h"

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, part)) != NULL; at++) {
        count++;
    }
    return count;
}

TEST(an_event_is_one_line_whatever_a_user_typed) {
    CapturedLog *captured = captured_log_create(LOG_LEVEL_INFO);
    log_debug(captured->log, "unseen");
    log_info(captured->log, "%s", "a\nb\x1b[2J");
    assert_string_equal(strchr(captured_log_text(captured), ' '), " info a?b?[2J\n");
    log_configure(captured->log, LOG_LEVEL_INFO, true);
    log_warning(captured->log, "%s", "\"},\\\n");
    assert_contains(captured_log_text(captured), "Z\",\"level\":\"warning\",\"message\":\"\\\"},\\\\?\"}\n");
    captured_log_destroy(captured);
}

TEST(a_flood_is_cut_short_and_counted_and_drowns_no_error) {
    CapturedLog *captured = captured_log_create(LOG_LEVEL_INFO);
    for (uint32_t i = 0; i < 50 * LOG_BURST; i++) {
        log_info(captured->log, "chatter");
    }
    log_error(captured->log, "trouble");
    const char *text = captured_log_text(captured);
    assert_between(count_of(text, "chatter"), LOG_BURST, 5 * LOG_BURST);
    assert_int_equal(count_of(text, "chatter") + log_lines_dropped(captured->log), 50 * LOG_BURST);
    assert_contains(text, "lines were dropped");
    assert_contains(text, "error trouble");
    captured_log_destroy(captured);
}

TEST(a_blocked_sink_holds_up_nobody_and_gets_the_lines_later) {
    CapturedLog *captured = captured_log_create(LOG_LEVEL_INFO);
    monitor_lock(captured->monitor);
    for (uint32_t i = 0; i < LOG_BURST; i++) {
        log_info(captured->log, "waiting");
    }
    assert_false(log_flush(captured->log));
    monitor_unlock(captured->monitor);
    assert_int_equal(count_of(captured_log_text(captured), "waiting"), LOG_BURST);
    captured_log_destroy(captured);
}

RUN_TESTS(CASE(an_event_is_one_line_whatever_a_user_typed), CASE(a_flood_is_cut_short_and_counted_and_drowns_no_error),
          CASE(a_blocked_sink_holds_up_nobody_and_gets_the_lines_later))
