#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/os/tcp.h"
#include "server/server.h"
#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tests/unit/server/web/browser.h"

/* With a NULL `address`, the flag is left out. */
static Process *start_with_http(Bench *bench, const char *address) {
    return START(bench, FLAPRACE_SERVER, "--bind", "127.0.0.1", "--port", "0", "--data-dir",
                 bench_path(bench, "server").text, address != NULL ? "--http" : NULL, address);
}

static void stop(Process *server) {
    process_await_stderr(server, "listening on");
    process_signal(server, SIGTERM);
    assert_int_equal(process_wait(server), 0);
}

static bool read_flag(const char *text, HttpSetting *http) {
    ServerSettings settings = server_default_settings();
    Error error;
    const Option *option = SERVER_OPTIONS;
    while (strcmp(option->name, "http") != 0) {
        option++;
    }
    const bool valid = option_set(option, text, &settings, &error);
    *http = settings.http;
    return valid;
}

TEST(the_address_is_read_as_people_type_it) {
    static const char *const GOOD[][2] = {
        {"0.0.0.0:80", "0.0.0.0:80"}, {" LocalHost:8080 ", "127.0.0.1:8080"},
        {"8080", "127.0.0.1:8080"},   {":8080", "127.0.0.1:8080"},
        {"0.0.0.0", "0.0.0.0:4758"},  {"http://127.0.0.1:81/", "127.0.0.1:81"},
        {"[::1]:80", "[::1]:80"},     {"[::]", "[::]:4758"},
    };
    static const char *const BAD[] = {":", "65536", "127.0.0.1:", "127.0.0.1:x", "[::1:80", "https://127.0.0.1"};
    HttpSetting http;
    for (size_t i = 0; i < COUNT_OF(GOOD); i++) {
        assert_true(read_flag(GOOD[i][0], &http) && http.choice == HTTP_AT_ADDRESS);
        assert_string_equal(address_format(http.address).text, GOOD[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        assert_false(read_flag(BAD[i], &http));
    }
    assert_true(read_flag("Off", &http) && http.choice == HTTP_OFF);
    assert_true(read_flag("", &http) && http.choice == HTTP_BY_DEFAULT);
}

TEST(the_server_says_where_its_pages_are_and_reports_from_its_tick_loop) {
    Process *server = start_with_http(*state, "127.0.0.1:0");
    Browser browser = {.port = (uint16_t)strtol(process_await_stderr(server, "web on http://127.0.0.1:"), NULL, 10)};
    /* Only a second report can make the figures younger. */
    double age = -1;
    double last_age = -1;
    for (const Micros deadline = clock_now() + SECONDS(60); age >= last_age;) {
        REQUIRE(clock_now() < deadline && browser_get(&browser, "/metrics") == 200);
        last_age = age;
        age = strtod(strrchr(browser.body, ' '), NULL);
        clock_sleep_until(clock_now() + MILLISECONDS(20));
    }
    browser_await(&browser, "/healthz", 200);
    assert_int_equal(browser_get(&browser, "/api/leaderboard"), 200);
    browser_close(&browser);
    stop(server);
}

TEST(a_port_that_was_asked_for_and_is_taken_stops_the_server) {
    Address address = {IP_LOOPBACK, 0};
    int holder = 0;
    Error error;
    REQUIRE(tcp_listen(&address, &holder, &error));
    Process *server = start_with_http(*state, address_format(address).text);
    assert_int_equal(process_wait(server), 1);
    assert_contains(process_stderr(server), "is already in use. Give --http another address, or off.");
    close(holder);
}

TEST(a_default_port_that_is_taken_is_only_a_warning) {
    int holder = 0;
    Error error;
    if (!tcp_listen(&(Address){IP_LOOPBACK, DEFAULT_HTTP_PORT}, &holder, &error)) {
        skip(); /* someone's own server has it, and might let go */
    }
    Process *server = start_with_http(*state, NULL);
    stop(server);
    assert_contains(process_stderr(server), "TCP port 4758 is already in use. Going on without");
    close(holder);
}

TEST(off_serves_nothing) {
    Process *server = start_with_http(*state, "off");
    stop(server);
    assert_null(strstr(process_stderr(server), "web on"));
    assert_null(strstr(process_stderr(server), "TCP"));
}

RUN_TESTS(CASE(the_address_is_read_as_people_type_it),
          BENCH_CASE(the_server_says_where_its_pages_are_and_reports_from_its_tick_loop),
          BENCH_CASE(a_port_that_was_asked_for_and_is_taken_stops_the_server),
          BENCH_CASE(a_default_port_that_is_taken_is_only_a_warning), BENCH_CASE(off_serves_nothing))
