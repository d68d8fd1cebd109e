/* The gateway in the real programs. */
#include <stdlib.h>
#include <string.h>

#include "common/base/os/tcp.h"
#include "tests/e2e/players.h"
#include "tests/unit/server/gateway/fixture.h"

TEST(the_log_gives_a_playable_link_and_the_desktop_game_joins_by_a_rooms_web_link) {
    Bench *bench = *state;
    const Path page = page_write(bench, "index.html", PAGE_INDEX);
    const RunningServer server = START_SERVER(bench, "0", "--page", page.text);
    Browser browser = {.port = await_port(server.process, "play in a browser: http://127.0.0.1:")};
    Process *host = START_PLAYER(bench, server.address, "ada", "--create", "--wait-for", "3");
    const Copy code = await_code(host);
    Copy link;
    text_format(link.text, sizeof link.text, "http://127.0.0.1:%u/r/%s?udp=%s", browser.port, code.text, server.port);
    assert_contains(process_stdout(host), link.text);
    assert_int_equal(browser_get(&browser, "/r/%s?udp=%s", code.text, server.port), 200);
    browser_close(&browser);
    Process *guest = START(bench, client_program(), "--headless", "--autopilot", "--data-dir",
                           bench_path(bench, "bo").text, link.text);
    const Copy joined = await_code(guest);
    assert_string_equal(joined.text, code.text);
    expect_clean_stop(server.process);
}

TEST(a_port_that_is_taken_and_a_missing_page_are_only_warnings) {
    Address taken = {IP_LOOPBACK, 0};
    int squatter = 0;
    REQUIRE(tcp_listen(&taken, &squatter, &(Error){""}));
    const RunningServer server = START_SERVER(*state, "0", "--play-http", address_format(taken).text, "--page",
                                              bench_path(*state, "nowhere").text);
    assert_contains(process_stderr(server.process), "already in use. Going on without browser players");
    assert_contains(process_stderr(server.process), "./dev web");
    expect_exit(START(*state, client_program(), "ping", server.address), 0);
    expect_clean_stop(server.process);
    tcp_close(squatter);
}

TEST(by_default_it_has_the_games_own_port_number) {
    const RunningServer server = START_SERVER(*state, "0", "--play-http", "");
    /* The system chose the number for UDP alone, so on TCP it may be taken. */
    Copy served;
    Copy taken;
    text_format(served.text, sizeof served.text, "gateway on %s\n", server.address);
    text_format(taken.text, sizeof taken.text, "TCP port %s is already in use", server.port);
    const char *log = process_stderr(server.process);
    assert_true(strstr(log, served.text) != NULL || strstr(log, taken.text) != NULL);
    expect_clean_stop(server.process);
}

TEST(a_public_url_must_be_a_whole_site) {
    expect_refusal(START(*state, server_program(), "--public-url", "race.example"), 2, "such as https://");
    expect_refusal(START(*state, server_program(), "--public-url", "https://race.example/birds"), 2, "must end after");
}

TEST(the_load_tool_comes_by_websockets_and_the_metrics_count_them) {
    const RunningServer server = START_SERVER(*state, "0", "--workers", "2", "--rank-automatic");
    const Copy gateway = await_logged(server.process, "gateway on ");
    Process *load = START(*state, load_program(), "--server", gateway.text, "--transport", "websocket", "--clients",
                          "8", "--room-size", "2", "--seconds", "600", "--samples", "/dev/stdout");
    process_await_stdout(load, "\"seated\": 8");
    Browser browser = {.port = await_port(server.process, "web on http://127.0.0.1:")};
    assert_int_equal(browser_get(&browser, "/metrics"), 200);
    assert_contains(browser.body, "flaprace_gateway_drops_total{reason=\"oversized\"} 0\n");
    const char *open = strstr(browser.body, "\nflaprace_gateway_connections ");
    REQUIRE(open != NULL);
    assert_true(strtoul(strchr(open, ' '), NULL, 10) >= 8);
    browser_close(&browser);
    expect_clean_stop(server.process);
}

RUN_TESTS(BENCH_CASE(the_log_gives_a_playable_link_and_the_desktop_game_joins_by_a_rooms_web_link),
          BENCH_CASE(a_port_that_is_taken_and_a_missing_page_are_only_warnings),
          BENCH_CASE(by_default_it_has_the_games_own_port_number), BENCH_CASE(a_public_url_must_be_a_whole_site),
          BENCH_CASE(the_load_tool_comes_by_websockets_and_the_metrics_count_them))
