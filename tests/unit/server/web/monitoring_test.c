#include <ctype.h>
#include <string.h>

#include "server/web/monitoring.h"
#include "tests/unit/server/web/site.h"

TEST(metrics_give_every_counter_and_name_every_reason) {
    Site *site = site_open();
    save_at(&site->store, 1, 5, MONDAY);
    ShardStats stats = {.players = 3, .traffic.bytes_sent = UINT64_C(1) << 40U, .rejections[REJECTED_FORGED] = 7};
    stats.counters.counts[COUNT_RESUMES] = 5;
    stats.counters.refusals[REFUSAL_ROOM_FULL] = 6;
    web_publish(site->web, &stats, clock_now());
    assert_int_equal(browser_get(&site->browser, "/metrics"), 200);
    assert_contains(site->browser.head, "text/plain; version=0.0.4");
    const char *text = site->browser.body;
    assert_contains(text, "# TYPE flaprace_players gauge\nflaprace_players 3\n");
    assert_contains(text, "\nflaprace_sent_bytes_total 1099511627776\n");
    assert_contains(text, "# TYPE flaprace_resumes_total counter\nflaprace_resumes_total 5\n");
    assert_contains(text, "\nflaprace_refusals_total{reason=\"room_full\"} 6\n");
    assert_contains(text, "\nflaprace_rejections_total{reason=\"forged\"} 7\n");
    assert_contains(text, "\nflaprace_store_condition{condition=\"well\"} 1\n");
    assert_contains(text, "\nflaprace_store_runs_saved_total 1\n");
    int reasons = 0;
    for (const char *at = strstr(text, "reason=\""); at != NULL; at = strstr(at + 1, "reason=\""), reasons++) {
        assert_true(isalpha((unsigned char)at[strlen("reason=\"")]));
    }
    assert_int_equal(reasons, REFUSAL_COUNT + REJECTION_COUNT);
    site_close(site);
}

TEST(health_fails_while_the_tick_loop_is_silent) {
    Site *site = site_open();
    assert_int_equal(browser_get(&site->browser, "/healthz"), 200);
    assert_string_equal(site->browser.body, "ok\n");
    web_publish(site->web, &(ShardStats){0}, clock_now() - SECONDS(4));
    assert_int_equal(browser_get(&site->browser, "/healthz"), 503);
    assert_contains(site->browser.body, "ticks: the loop has not turned");
    site_close(site);
}

TEST(a_drain_fails_readiness_but_not_health) {
    Site *site = site_open();
    assert_int_equal(browser_get(&site->browser, "/readyz"), 200);
    web_publish(site->web, &(ShardStats){.draining = true}, clock_now() + SECONDS(3600));
    assert_int_equal(browser_get(&site->browser, "/readyz"), 503);
    assert_string_equal(site->browser.body, "draining\n");
    assert_int_equal(browser_get(&site->browser, "/healthz"), 200);
    web_publish(site->web, &(ShardStats){0}, clock_now() - SECONDS(4));
    assert_int_equal(browser_get(&site->browser, "/readyz"), 503);
    assert_contains(site->browser.body, "ticks: ");
    site_close(site);
}

TEST(a_locked_database_fails_health_and_the_boards_are_still_served) {
    Site *site = site_open();
    Browser *browser = &site->browser;
    save_at(&site->store, 1, 5, MONDAY);
    sqlite3 *other_program = outside_open(&site->store, "BEGIN EXCLUSIVE");
    push_run(&site->store, run_by(&site->store, 2, 9));
    browser_await(browser, "/healthz", 503);
    assert_string_equal(browser->body, "store: the database is locked by another program; saves waiting: 1\n");
    assert_int_equal(browser_get(browser, "/metrics"), 200);
    assert_contains(browser->body, "{condition=\"locked\"} 1\n");
    assert_contains(browser->body, "\nflaprace_store_saves_waiting 1\n");
    assert_int_equal(browser_get(browser, "/api/leaderboard"), 200);
    assert_int_equal(browser_number(browser, "players"), 1);

    sqlite3_close(other_program);
    browser_await(browser, "/healthz", 200);
    assert_int_equal(browser_get(browser, "/api/leaderboard"), 200);
    assert_int_equal(browser_number(browser, "players"), 2);
    site_close(site);
}

static HttpStatus health_at(HealthMonitor *health, StoreClient *store, Micros now) {
    health_publish(health, &(ShardStats){0}, now);
    Response response = {.status = HTTP_OK};
    monitoring_health(&(Request){.report = health_take(health, now), .store = store}, &response);
    assert_contains(response.body, response.status == HTTP_OK ? "ok" : "store: stuck");
    free(response.body);
    return response.status;
}

TEST(a_writer_that_hangs_fails_health_and_an_idle_or_busy_one_does_not) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    HealthMonitor health = health_create(store_queues(fixture.store), 0);
    StoreClient store = store_client_create(health.store.queries, 0);
    assert_int_equal(health_at(&health, &store, SECONDS(100)), 200);
    push_run(&fixture, run_by(&fixture, 1, 5));
    assert_int_equal(health_at(&health, &store, SECONDS(109)), 200);
    assert_int_equal(health_at(&health, &store, SECONDS(111)), 503);
    store_pump(fixture.store, 0);
    push_run(&fixture, run_by(&fixture, 2, 5));
    assert_int_equal(health_at(&health, &store, SECONDS(112)), 200);
    fixture_destroy(&fixture);
    store_client_destroy(&store);
    health_destroy(&health);
}

TEST(a_game_node_is_ready_once_it_has_joined_and_stays_so_without_a_broker) {
    Site *site = site_open();
    web_publish(site->web, &(ShardStats){0}, clock_now() + SECONDS(3600));
    web_publish_fleet(site->web, &(FleetFigures){.role = ROLE_GAME});
    assert_int_equal(browser_get(&site->browser, "/healthz"), 200);
    assert_int_equal(browser_get(&site->browser, "/readyz"), 503);
    assert_string_equal(site->browser.body, "fleet: not joined yet\n");
    web_publish_fleet(site->web, &(FleetFigures){.role = ROLE_GAME, .joined = true});
    assert_int_equal(browser_get(&site->browser, "/readyz"), 200);
    assert_int_equal(browser_get(&site->browser, "/metrics"), 200);
    assert_contains(site->browser.body, "\nflaprace_broker_connected 0\n");
    assert_null(strstr(site->browser.body, "flaprace_store_"));
    assert_int_equal(browser_get(&site->browser, "/api/status"), 200);
    assert_int_equal(browser_get(&site->browser, "/"), 404);
    assert_contains(site->browser.body, "Its records service has the boards.");
    site_close(site);
}

TEST(saves_that_wait_on_a_game_node_fail_its_health_only_if_its_disk_does_not_have_them) {
    HealthReport report = {
        .fleet.role = ROLE_GAME, .condition = STORE_AWAY, .saves_waiting = 9, .saves_still_for = SECONDS(600)};
    Error causes;
    assert_true(health_is_good(&report, &causes));
    report.outbox_failing = true;
    assert_false(health_is_good(&report, &causes));
    assert_contains(causes.text, "outbox: ");
}

RUN_TESTS(CASE(a_game_node_is_ready_once_it_has_joined_and_stays_so_without_a_broker),
          CASE(saves_that_wait_on_a_game_node_fail_its_health_only_if_its_disk_does_not_have_them),
          CASE(metrics_give_every_counter_and_name_every_reason), CASE(health_fails_while_the_tick_loop_is_silent),
          CASE(a_drain_fails_readiness_but_not_health),
          CASE(a_locked_database_fails_health_and_the_boards_are_still_served),
          CASE(a_writer_that_hangs_fails_health_and_an_idle_or_busy_one_does_not))
