/* Seasons on the pages and in the API, and boards as CSV. */
#include <string.h>

#include "tests/unit/server/web/site.h"

static void start(Site *site, const char *name, int64_t now) {
    StoreRequest request = {.kind = REQUEST_START_SEASON, .season.now = now};
    text_copy(request.season.name, sizeof request.season.name, name);
    exchange(&site->store, request);
}

TEST(past_seasons_are_listed_with_their_boards_and_final_ratings) {
    Site *site = site_open();
    Browser *browser = &site->browser;
    assert_int_equal(browser_get(browser, "/seasons"), 200);
    assert_contains(browser->body, "no seasons");
    start(site, "<Winter>", MONDAY - DAY);
    save_at(&site->store, 1, 9, MONDAY);
    outside_run(&site->store, "UPDATE players SET season = 1, rated_races = 4, mu = 30, sigma = 5");
    start(site, "Spring", MONDAY);

    assert_int_equal(browser_get(browser, "/api/seasons"), 200);
    assert_true(cJSON_IsNull(browser_json(browser, "seasons.0.ended_at")));
    assert_string_equal(browser_text(browser, "seasons.1.name"), "<Winter>");
    assert_string_equal(browser_text(browser, "seasons.1.ended_at"), "2030-01-07T00:00:00Z");
    assert_int_equal(browser_get(browser, "/seasons?mode=sprint"), 200);
    assert_contains(browser->body, "mode=sprint&amp;rules=classic&amp;period=season&amp;season=1\"");
    assert_contains(browser->body, "&#60;Winter&#62;");

    assert_int_equal(browser_get(browser, "/api/leaderboard?season=1"), 200);
    assert_int_equal(browser_number(browser, "entries.0.score"), 9);
    assert_int_equal(browser_get(browser, "/api/leaderboard"), 200);
    assert_true(cJSON_IsNull(browser_json(browser, "season")));
    assert_int_equal(browser_get(browser, "/api/player/f101000000000000"), 200);
    assert_int_equal(browser_number(browser, "rating"), 1300);
    assert_int_equal(browser_number(browser, "seasons.0.season"), 1);
    assert_int_equal(browser_number(browser, "seasons.0.rating"), 1600);
    assert_int_equal(browser_get(browser, "/player/f101000000000000"), 200);
    assert_contains(browser->body, "1,600 <small>4 races");
    assert_contains(browser->body, "Spring");
    site_close(site);
}

TEST(the_page_leads_to_the_first_thousand_rows_as_csv) {
    enum {
        PLAYERS = 1001
    };
    Site *site = site_open();
    Browser *browser = &site->browser;
    start(site, "Winter", MONDAY);
    for (uint32_t i = 0; i < PLAYERS; i++) {
        push_run(&site->store, run_by(&site->store, i, 2000 - (int32_t)i));
    }
    for (uint32_t i = 0; i < PLAYERS; i++) {
        await_reply(&site->store);
    }
    assert_int_equal(browser_get(browser, "/?period=season"), 200);
    assert_contains(browser->body, "\"/leaderboard.csv?mode=survival&amp;rules=classic&amp;period=season\" download>"
                                   "Download CSV</a> of the first 1,000 players");
    assert_int_equal(browser_get(browser, "/leaderboard.csv?period=season"), 200);
    assert_contains(browser->head, "text/csv; charset=utf-8");
    assert_contains(browser->head, "flaprace-survival-classic-season-1.csv");
    const char *line = strchr(browser->body, '\n') + 1;
    for (uint32_t i = 0; i < PLAYERS - 1; i++, line = strchr(line, '\n') + 1) {
        char fields[64];
        text_format(fields, sizeof fields, "\"Player %u\",%s,%u,%u,", i, player_tag(id_of(i)).text, i + 1, 2000 - i);
        REQUIRE(text_starts_with(line, fields));
    }
    assert_string_equal(line, "");

    assert_int_equal(browser_get(browser, "/leaderboard.csv?season=2"), 404);
    assert_true(text_starts_with(browser->body, "<!doctype"));
    site_close(site);
}

RUN_TESTS(CASE(past_seasons_are_listed_with_their_boards_and_final_ratings),
          CASE(the_page_leads_to_the_first_thousand_rows_as_csv))
