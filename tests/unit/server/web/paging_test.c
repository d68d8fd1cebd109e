#include <inttypes.h>
#include <string.h>

#include "common/base/memory.h"
#include "tests/unit/server/web/site.h"

enum {
    PLAYERS = 34,
};

typedef struct {
    char text[256];
} Href;

/* Player N is in row N, from 0, with the run N + 1. They tie in fives. */
static Site *open_board(void) {
    Site *site = site_open();
    for (uint32_t i = 0; i < PLAYERS; i++) {
        push_run(&site->store, run_by(&site->store, i, 100 - (int32_t)i / 5));
    }
    for (uint32_t i = 0; i < PLAYERS; i++) {
        await_reply(&site->store);
    }
    return site;
}

/* The address that follows `before` in the page, as a browser would send it. */
static Href link_after(const Browser *browser, const char *before) {
    const char *at = strstr(browser->body, before);
    REQUIRE(at != NULL);
    Href link = {""};
    for (at += strlen(before); *at != '"' && *at != '#'; at += text_starts_with(at, "&amp;") ? 5 : 1) {
        text_append(link.text, sizeof link.text, "%c", *at);
    }
    return link;
}

static Href next_link(const Browser *browser) {
    return link_after(browser, "rel=\"next\" href=\"");
}

static long first_row(Browser *browser, const char *path) {
    assert_int_equal(browser_get(browser, "%s", path), 200);
    return strtol(link_after(browser, "title=\"Player ").text, NULL, 10);
}

static long first_entry(Browser *browser, const char *query, const char *place) {
    assert_int_equal(browser_get(browser, "/api/leaderboard?%s%s", query, place), 200);
    return strtol(browser_text(browser, "entries.0.name") + strlen("Player "), NULL, 10);
}

static void remove_run(Site *site, uint64_t run) {
    exchange(&site->store, (StoreRequest){.kind = REQUEST_REMOVE_RUN, .run_id = run});
}

TEST(the_previous_page_is_the_one_before_whatever_the_limit) {
    static const int LIMITS[] = {1, 9, 10, 11};
    Site *site = open_board();
    Browser *browser = &site->browser;
    for (size_t i = 0; i < COUNT_OF(LIMITS); i++) {
        Href query;
        text_format(query.text, sizeof query.text, "limit=%d&after=", LIMITS[i]);
        assert_int_equal(first_entry(browser, query.text, "25"), 25);
        text_format(query.text, sizeof query.text, "limit=%d&before=", LIMITS[i]);
        for (int32_t row = 25; row > 0;) {
            row = max_i32(row - LIMITS[i], 0);
            assert_int_equal(first_entry(browser, query.text, browser_text(browser, "previous")), row);
        }
        assert_true(cJSON_IsNull(browser_json(browser, "previous")));
    }
    site_close(site);
}

TEST(paging_outlasts_the_runs_that_it_was_counted_from) {
    Site *site = open_board();
    Browser *browser = &site->browser;
    assert_int_equal(first_row(browser, "/?limit=11"), 0);
    const Href second = next_link(browser);
    remove_run(site, 11);
    assert_int_equal(first_row(browser, second.text), 11);
    assert_int_equal(first_row(browser, next_link(browser).text), 22);
    const Href last = next_link(browser);
    remove_run(site, PLAYERS);
    assert_int_equal(first_row(browser, last.text), 22);
    assert_int_equal(first_row(browser, "/?after=11"), 0);
    site_close(site);
}

TEST(paging_stays_on_its_day_and_its_week_after_midnight) {
    static const struct {
        const char *query;
        int days_later;
    } BOARDS[] = {{"period=today&limit=10&after=", 1}, {"period=week&limit=10&after=", 7}};
    Site *site = open_board();
    Browser *browser = &site->browser;
    for (size_t i = 0; i < COUNT_OF(BOARDS); i++) {
        site_set_time(MONDAY + BOARDS[i].days_later * DAY - 1);
        assert_int_equal(browser_get(browser, "/?%s", BOARDS[i].query), 200);
        const Href next = next_link(browser);
        assert_int_equal(first_entry(browser, BOARDS[i].query, ""), 0);
        site_set_time(MONDAY + BOARDS[i].days_later * DAY);
        assert_int_equal(first_entry(browser, BOARDS[i].query, browser_text(browser, "next")), 10);
        assert_int_equal(first_row(browser, next.text), 10);
    }
    site_close(site);
}

TEST(paging_stays_in_its_season_when_the_next_begins) {
    Site *site = site_open();
    Browser *browser = &site->browser;
    outside_run(&site->store, "INSERT INTO seasons (number, name, started_at, first_run) VALUES (1, '<b>One', 0, 1)");
    save_at(&site->store, 0, 9, MONDAY);
    save_at(&site->store, 1, 8, MONDAY);
    assert_int_equal(first_row(browser, "/?period=season&limit=1"), 0);
    assert_contains(browser->body, "Classic: &#60;b&#62;One</p>");
    const Href next = next_link(browser);
    assert_int_equal(first_entry(browser, "period=season&limit=1", ""), 0);
    outside_run(&site->store, "INSERT INTO seasons (number, name, started_at, first_run) VALUES (2, 'Two', 0, 3)");
    assert_int_equal(first_entry(browser, "period=season&after=", browser_text(browser, "next")), 1);
    assert_string_equal(browser_text(browser, "season_name"), "<b>One");
    assert_int_equal(first_row(browser, next.text), 1);
    assert_contains(browser->body, "season=2\">Season 2<");
    assert_int_equal(browser_get(browser, "/?season=3"), 404);
    site_close(site);
}

TEST(a_rank_leads_to_its_row) {
    Site *site = open_board();
    Browser *browser = &site->browser;
    assert_int_equal(browser_get(browser, "/player/%016" PRIx64, id_of(28)), 200);
    const Href row = link_after(browser, "<td class=\"place\"><a href=\"");
    assert_int_equal(first_row(browser, row.text), 26);
    assert_true(text_starts_with(strstr(strstr(browser->body, "<tr id=\"row\""), "Player "), "Player 28"));
    remove_run(site, 29);
    assert_int_equal(first_row(browser, row.text), 0);
    assert_contains(browser->body, "That player is not on this board.");
    site_close(site);
}

TEST(yesterdays_daily_winner_has_that_rank_and_it_leads_to_that_day) {
    Site *site = site_open();
    Browser *browser = &site->browser;
    StoreRequest daily = run_by(&site->store, 4, 40);
    daily.run.setup.mode = MODE_DAILY;
    daily.run.started_at = MONDAY - DAY;
    save(&site->store, daily);
    assert_int_equal(browser_get(browser, "/api/player/%016" PRIx64, id_of(4)), 200);
    assert_string_equal(browser_text(browser, "days.0.day"), "2030-01-06");
    assert_int_equal(browser_number(browser, "days.0.rank"), 1);
    assert_int_equal(browser_get(browser, "/player/%016" PRIx64, id_of(4)), 200);
    assert_contains(browser->body, ">yesterday<");
    assert_contains(browser->body, "<dt>Runs</dt><dd>1</dd>");
    const Href best = link_after(browser, "<td class=\"place\"><a href=\"");
    assert_string_equal(link_after(browser, "</td><td><a class=\"game\" href=\"").text, best.text);
    assert_int_equal(first_row(browser, best.text), 4);
    site_close(site);
}

RUN_TESTS(CASE(the_previous_page_is_the_one_before_whatever_the_limit),
          CASE(paging_outlasts_the_runs_that_it_was_counted_from),
          CASE(paging_stays_on_its_day_and_its_week_after_midnight),
          CASE(paging_stays_in_its_season_when_the_next_begins), CASE(a_rank_leads_to_its_row),
          CASE(yesterdays_daily_winner_has_that_rank_and_it_leads_to_that_day))
