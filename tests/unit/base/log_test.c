#include "common/base/log.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/test.h"

typedef struct {
    char *text;
    size_t size;
    FILE *stream;
    Log *log;
} Capture;

static void begin(Capture *capture) {
    capture->stream = open_memstream(&capture->text, &capture->size);
    capture->log = log_create(capture->stream, LOG_LEVEL_INFO);
}

static void end(Capture *capture) {
    log_destroy(capture->log);
    fclose(capture->stream);
    free(capture->text);
}

TEST(an_event_is_one_line_at_once_whatever_a_user_typed) {
    Capture capture;
    begin(&capture);
    log_debug(capture.log, "unseen");
    log_info(capture.log, "%s", "a\nb\x1b[2J");
    assert_string_equal(strchr(capture.text, ' '), " info a?b?[2J\n");
    log_configure(capture.log, LOG_LEVEL_INFO, true);
    log_warning(capture.log, "%s", "\"},\\\n");
    assert_contains(capture.text, "Z\",\"level\":\"warning\",\"message\":\"\\\"},\\\\?\"}\n");
    end(&capture);
}

TEST(a_flood_is_cut_short_and_owned_up_to_and_drowns_no_error) {
    Capture capture;
    begin(&capture);
    for (uint32_t i = 0; i < 50 * LOG_BURST; i++) {
        log_info(capture.log, "chatter");
    }
    log_error(capture.log, "trouble");
    size_t lines = 0;
    for (const char *at = capture.text; (at = strstr(at, "chatter")) != NULL; at++) {
        lines++;
    }
    assert_between(lines, LOG_BURST, 5 * LOG_BURST);
    assert_contains(capture.text, "lines came too fast and were left out");
    assert_contains(capture.text, "error trouble");
    end(&capture);
}

RUN_TESTS(CASE(an_event_is_one_line_at_once_whatever_a_user_typed),
          CASE(a_flood_is_cut_short_and_owned_up_to_and_drowns_no_error))
