#include <string.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "tests/unit/server/web/site.h"

static const char UNFINISHED[] = "GET /healthz HTTP/1.1\r\nConnection: close\r\nHost: localhost";

static int begin_request(const Browser *browser) {
    const int socket = browser_connect(browser);
    browser_send(socket, UNFINISHED);
    return socket;
}

static int finish_request(Browser *browser, int socket) {
    browser_send(socket, "\r\n\r\n");
    return browser_read(browser, socket);
}

TEST(only_get_and_head_are_taken_and_neither_with_a_body) {
    static const char *const METHODS[] = {"POST", "PUT", "DELETE", "PATCH", "OPTIONS", "TRACE"};
    Site *site = site_open();
    Browser *browser = &site->browser;
    for (size_t i = 0; i < COUNT_OF(METHODS); i++) {
        char request[128];
        text_format(request, sizeof request, "%s /api/status HTTP/1.1\r\nHost: localhost\r\n\r\n", METHODS[i]);
        assert_int_equal(browser_exchange(browser, request), 405);
        assert_contains(browser->head, "Allow: GET, HEAD");
    }
    assert_int_equal(browser_exchange(browser, "HEAD / HTTP/1.0\r\n\r\n"), 200);
    assert_int_equal(browser->size, 0);
    assert_int_equal(browser_exchange(browser, "GET / HTTP/1.1\r\nHost: a\r\nContent-Length: 999999999\r\n\r\n"), 413);
    assert_int_equal(browser_exchange(browser, "GET / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n"), 413);
    site_close(site);
}

TEST(one_connection_carries_several_requests) {
    Site *site = site_open();
    const int socket = browser_connect(&site->browser);
    browser_send(socket, "GET /api/status HTTP/1.1\r\nHost: localhost\r\n\r\n");
    browser_send(socket, UNFINISHED);
    assert_int_equal(finish_request(&site->browser, socket), 200);
    assert_contains(site->browser.body, "\r\n\r\nok\n");
    site_close(site);
}

static int status_with_cookie(Browser *browser, size_t size) {
    char *request = memory_new(size + 64, 1);
    text_format(request, size + 64, "GET /healthz HTTP/1.0\r\nCookie: a=%0*d\r\n\r\n", (int)size, 0);
    browser_exchange(browser, request);
    free(request);
    return browser->status;
}

TEST(a_long_request_is_taken_and_an_endless_one_is_not) {
    Site *site = site_open();
    assert_int_equal(status_with_cookie(&site->browser, 7000), 200);
    const int status = status_with_cookie(&site->browser, HTTP_MAX_REQUEST_BYTES);
    assert_true(status == 431 || status == 0); /* closing on unread bytes may lose the answer */
    assert_int_equal(browser_get(&site->browser, "/%0500d", 0), 404);
    site_close(site);
}

TEST(a_request_that_trickles_is_cut_off) {
    WebLimits limits = patient_limits();
    limits.http.request_time = MILLISECONDS(200);
    Site *site = site_open_with(STORE_THREADED, limits);
    const int socket = begin_request(&site->browser);
    for (int sent = 0; browser_send(socket, "x"); sent++) {
        REQUIRE(sent < 2000); /* far short of the limit on size */
        clock_sleep_until(clock_now() + MILLISECONDS(20));
    }
    assert_int_equal(browser_read(&site->browser, socket), 0);
    site_close(site);
}

TEST(slow_clients_in_every_slot_give_way_to_a_newcomer) {
    WebLimits limits = patient_limits();
    limits.http.address_connections = 1000;
    Site *site = site_open_with(STORE_THREADED, limits);
    int slow[WEB_MAX_CONNECTIONS + 100];
    for (size_t i = 0; i < COUNT_OF(slow); i++) {
        slow[i] = begin_request(&site->browser);
    }
    assert_int_equal(browser_get(&site->browser, "/"), 200);
    assert_int_equal(save_at(&site->store, 1, 5, MONDAY).rank, 1);
    assert_int_equal(finish_request(&site->browser, slow[0]), 0);
    assert_int_equal(finish_request(&site->browser, slow[COUNT_OF(slow) - 1]), 200);
    for (size_t i = 1; i + 1 < COUNT_OF(slow); i++) {
        close(slow[i]);
    }
    site_close(site);
}

TEST(a_greedy_address_is_refused_while_others_and_the_exempt_are_served) {
    WebLimits limits = patient_limits();
    limits.http.address_connections = 2;
    limits.http.address_requests = (Rate){.per_minute = 1, .burst = 2};
    Error error;
    REQUIRE(ip_ranges_parse("127.0.0.3", &limits.http.exempt, &error));
    Site *site = site_open_with(STORE_THREADED, limits);
    Browser *browser = &site->browser;
    const int held[] = {begin_request(browser), begin_request(browser)};
    assert_int_equal(browser_get(browser, "/healthz"), 0);
    assert_int_equal(finish_request(browser, held[0]), 200);
    assert_int_equal(finish_request(browser, held[1]), 200);
    assert_int_equal(browser_get(browser, "/api/leaderboard"), 429);
    assert_contains(browser_text(browser, "error"), "1 a minute");

    browser->from_ip = UINT32_C(0x7F000001) + 1;
    assert_int_equal(browser_get(browser, "/api/leaderboard"), 200);
    browser->from_ip = UINT32_C(0x7F000001) + 2;
    const int exempt[] = {begin_request(browser), begin_request(browser), begin_request(browser)};
    for (size_t i = COUNT_OF(exempt); i > 0; i--) {
        assert_int_equal(finish_request(browser, exempt[i - 1]), 200);
    }
    site_close(site);
}

TEST(visitors_hold_one_place_in_the_queue_of_a_store_that_does_not_answer) {
    WebLimits limits = patient_limits();
    limits.store_time = MILLISECONDS(20);
    Site *site = site_open_with(STORE_MANUAL, limits);
    for (int i = 0; i < 50; i++) {
        assert_int_equal(browser_get(&site->browser, "/api/leaderboard?limit=100"), 503);
    }
    assert_contains(browser_text(&site->browser, "error"), "busy");
    assert_int_equal(queue_length(store_queues(site->store.store).queries), 1);
    assert_int_equal(browser_get(&site->browser, "/healthz"), 503);
    assert_contains(site->browser.body, "queries are not being answered");
    store_pump(site->store.store, 0);
    assert_int_equal(browser_get(&site->browser, "/healthz"), 200);
    assert_int_equal(browser_get(&site->browser, "/replay/1.flap"), 503); /* still owed when the store closes */
    site_close(site);
}

static int ask_forwarded(Browser *browser, const char *headers) {
    char request[256];
    text_format(request, sizeof request, "GET /api/status HTTP/1.0\r\n%s\r\n\r\n", headers);
    return browser_exchange(browser, request);
}

TEST(a_request_through_a_trusted_proxy_counts_against_its_visitor_and_a_forged_header_moves_nothing) {
    WebLimits limits = patient_limits();
    limits.http.address_requests = (Rate){.per_minute = 1, .burst = 1};
    Error error;
    REQUIRE(ip_ranges_parse("127.0.0.0/8", &limits.http.exempt, &error) &&
            ip_ranges_parse("10.0.0.0/8", &limits.http.proxies, &error));
    Site *site = site_open_with(STORE_THREADED, limits);
    static const struct {
        const char *headers;
        int status;
    } STEPS[] = {
        {"X-Forwarded-For: 192.0.2.1", 200},
        {"x-forwarded-for: 192.0.2.1:5000", 429},
        {"X-Forwarded-For: 127.0.0.1, 192.0.2.1", 429},
        {"X-Forwarded-For: 192.0.2.9\r\nX-Forwarded-For: 192.0.2.1", 429},
        {"X-Forwarded-For: 192.0.2.1, 10.1.2.3", 429},
        {"X-Forwarded-For: ::ffff:192.0.2.1", 429},
        {"X-Forwarded-For: 192.0.2.1, 192.0.2.2", 200},
        {"X-Forwarded-For: 2001:db8::1", 200},
        {"X-Forwarded-For: [2001:db8::2]:443", 429},
        {"X-Forwarded-For: 2001:db8:0:1::1", 200},
        {"X-Forwarded-For: unknown", 200},
        {"X-Forwarded-For: nonsense", 429},
        {"Host: direct", 200},
        {"Host: direct", 200},
    };
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        assert_int_equal(ask_forwarded(&site->browser, STEPS[i].headers), STEPS[i].status);
    }
    site_close(site);
}

RUN_TESTS(CASE(only_get_and_head_are_taken_and_neither_with_a_body), CASE(one_connection_carries_several_requests),
          CASE(a_long_request_is_taken_and_an_endless_one_is_not), CASE(a_request_that_trickles_is_cut_off),
          CASE(slow_clients_in_every_slot_give_way_to_a_newcomer),
          CASE(a_greedy_address_is_refused_while_others_and_the_exempt_are_served),
          CASE(visitors_hold_one_place_in_the_queue_of_a_store_that_does_not_answer),
          CASE(a_request_through_a_trusted_proxy_counts_against_its_visitor_and_a_forged_header_moves_nothing))
