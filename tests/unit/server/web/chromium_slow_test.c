#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "tests/support/process.h"
#include "tests/unit/server/web/site.h"

/* The document as Chromium built it. Its console goes to stderr. */
static Process *visit(Bench *bench, const char *url) {
    char profile[1100];
    text_format(profile, sizeof profile, "--user-data-dir=%s", bench_path(bench, "profile").text);
    Process *chromium =
        START(bench, "chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
              "--disable-background-networking", "--disable-component-update", "--disable-sync",
              "--enable-logging=stderr", profile, "--dump-dom", url, geteuid() == 0 ? "--no-sandbox" : NULL);
    assert_int_equal(process_wait(chromium), 0);
    return chromium;
}

/* Chromium writes text back with these three escaped, and elements as they are. */
static void assert_shown_as_text(const char *document, const char *name) {
    char expected[256] = "<bdi class=\"name\">";
    for (const char *at = name; *at != '\0'; at++) {
        static const char *const ESCAPES[UINT8_MAX + 1] = {['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;"};
        const char *escape = ESCAPES[(uint8_t)*at];
        text_append(expected, sizeof expected, "%s", escape != NULL ? escape : (char[]){*at, '\0'});
    }
    text_append(expected, sizeof expected, "</bdi>");
    assert_contains(document, expected);
}

static void assert_nothing_ran(Process *chromium) {
    assert_null(strstr(process_stdout(chromium), "<script"));
    assert_null(strstr(process_stdout(chromium), "<hr"));
    assert_null(strstr(process_stdout(chromium), "onerror=\""));
    assert_null(strstr(process_stderr(chromium), "CONSOLE"));
}

/* Without this, a quiet console would prove nothing. */
TEST(the_first_name_would_be_heard_on_the_console_if_it_ran) {
    char url[128];
    text_format(url, sizeof url, "data:text/html,%s", AWKWARD_NAMES[0]);
    assert_contains(process_stderr(visit(*state, url)), "CONSOLE");
}

TEST(awkward_names_are_text_and_nothing_runs_or_breaks_the_policy) {
    Site *site = site_open();
    site_save_awkward_names(site);
    char url[128];
    text_format(url, sizeof url, "http://127.0.0.1:%u/", site->browser.port);
    Process *board = visit(*state, url);
    assert_nothing_ran(board);
    for (uint32_t i = 0; i < AWKWARD_NAME_COUNT; i++) {
        assert_shown_as_text(process_stdout(board), AWKWARD_NAMES[i]);
    }
    for (uint32_t i = 0; i < 2; i++) {
        text_format(url, sizeof url, "http://127.0.0.1:%u/player/%016" PRIx64, site->browser.port, id_of(i));
        Process *player = visit(*state, url);
        assert_nothing_ran(player);
        assert_shown_as_text(process_stdout(player), AWKWARD_NAMES[i]);
    }
    site_close(site);
}

RUN_TESTS(BENCH_CASE(the_first_name_would_be_heard_on_the_console_if_it_ran),
          BENCH_CASE(awkward_names_are_text_and_nothing_runs_or_breaks_the_policy))
