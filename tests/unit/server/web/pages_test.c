#include <inttypes.h>
#include <string.h>

#include "common/base/memory.h"
#include "tests/unit/server/web/site.h"

static void assert_no_markup_got_in(const Browser *browser) {
    static const char *const MARKUP[] = {"<script", "<hr", "<img onerror", "<u>", "'; DROP", "&amp; %s"};
    for (size_t i = 0; i < COUNT_OF(MARKUP); i++) {
        assert_null(strstr(browser->body, MARKUP[i]));
    }
    assert_contains(browser->head, "Content-Security-Policy: default-src 'none';");
    assert_contains(browser->head, "X-Content-Type-Options: nosniff");
}

TEST(names_and_parameters_stay_text_in_every_page) {
    Site *site = site_open();
    Browser *browser = &site->browser;
    site_save_awkward_names(site);
    assert_int_equal(browser_get(browser, "/"), 200);
    assert_no_markup_got_in(browser);
    assert_contains(browser->body, "&#60;script&#62;a()&#60;/script&#62;");
    assert_contains(browser->body, "&#38;amp; %s %n \\");
    assert_contains(browser->body, "<bdi class=\"name\">שלום 12</bdi>");
    for (uint32_t i = 0; i < AWKWARD_NAME_COUNT; i++) {
        assert_int_equal(browser_get(browser, "/player/%016" PRIx64, id_of(i)), 200);
        assert_no_markup_got_in(browser);
        assert_contains(browser->body, player_tag(id_of(i)).text);
    }
    assert_int_equal(browser_get(browser, "/search?q=%%22%%3E%%3Cimg+onerror"), 200);
    assert_no_markup_got_in(browser);
    assert_contains(browser->body, "1 player for");
    assert_int_equal(browser_get(browser, "/?mode=%%3Cscript%%3E"), 400);
    assert_no_markup_got_in(browser);
    assert_contains(browser->body, "&#60;script&#62;");
    site_close(site);
}

/* Fetches each address that stands in the page between `before` and `after`, and returns how many there were. */
static int follow_all(const Browser *page, const char *before, const char *after, const char *folder) {
    Browser follower = {.port = page->port};
    int count = 0;
    for (const char *at = strstr(page->body, before); at != NULL; at = strstr(at, before), count++) {
        char path[256] = "";
        for (at += strlen(before); !text_starts_with(at, after) && *at != '#';
             at += text_starts_with(at, "&amp;") ? 5 : 1) {
            text_append(path, sizeof path, "%c", *at);
        }
        if (path[0] != '\0' && browser_get(&follower, "%s%s", folder, path) != 200 && strcmp(path, "font.ttf") != 0) {
            test_fail(__FILE__, __LINE__, "%s gave %d", path, follower.status);
        }
    }
    browser_close(&follower);
    return count;
}

TEST(every_link_and_picture_leads_somewhere) {
    static const char *const PAGES[] = {"/?limit=2&after=1", "/?mode=daily&day=2029-01-07",
                                        "/?mode=daily",      "/player/f100000000000000",
                                        "/search?q=drop",    "/nowhere"};
    Site *site = site_open();
    site_save_awkward_names(site);
    for (size_t i = 0; i < COUNT_OF(PAGES); i++) {
        assert_int_equal(browser_get(&site->browser, "%s", PAGES[i]), i + 1 < COUNT_OF(PAGES) ? 200 : 404);
        assert_true(follow_all(&site->browser, "href=\"", "\"", "") > 2);
        assert_true(follow_all(&site->browser, "src=\"", "\"", "") > 1);
    }
    assert_int_equal(browser_get(&site->browser, "/assets/site.css"), 200);
    assert_true(follow_all(&site->browser, "url(", ")", "/assets/") > 5);
    assert_int_equal(browser_get(&site->browser, "/assets/bird-%u.svg", BIRD_COLOURS - 1), 200);
    assert_int_equal(browser_get(&site->browser, "/assets/../flaprace.db"), 404);
    site_close(site);
}

TEST(the_page_and_the_status_give_the_live_counts) {
    Site *site = site_open();
    web_publish(site->web, &(ShardStats){.players = 1234, .rooms = 1, .counters.counts[COUNT_RACES] = 56}, clock_now());
    assert_int_equal(browser_get(&site->browser, "/"), 200);
    assert_contains(site->browser.body, ">1,234 players online<");
    assert_contains(site->browser.body, ">1 room<");
    assert_contains(site->browser.body, "Nobody is on this board yet.");
    assert_int_equal(browser_get(&site->browser, "/api/status"), 200);
    assert_int_equal(browser_number(&site->browser, "players"), 1234);
    assert_int_equal(browser_number(&site->browser, "rooms"), 1);
    assert_int_equal(browser_number(&site->browser, "races"), 56);
    site_close(site);
}

TEST(the_pages_show_a_players_own_bird_and_what_they_have_earned) {
    Site *site = site_open();
    Browser *browser = &site->browser;
    StoreRequest run = run_by(&site->store, 1, 50);
    run.run.look = (OptionalLook){true, {BIRD_COLOURS + 11, HAT_PIRATE, TRAIL_STARS}};
    save(&site->store, run);
    exchange(&site->store, (StoreRequest){.kind = REQUEST_RENAME, .player = key_of(1), .name = "By an operator"});
    static const char BIRD[] =
        "trail-3.svg\" alt=\"\"><img src=\"/assets/bird-11.svg\" alt=\"\"><img src=\"/assets/hat-11.svg";
    assert_int_equal(browser_get(browser, "/"), 200);
    assert_contains(browser->body, BIRD);
    assert_int_equal(browser_get(browser, "/player/%016" PRIx64, id_of(1)), 200);
    assert_contains(browser->body, BIRD);
    assert_contains(browser->body, "hatches in 3 races");
    assert_contains(browser->body, "Survival <span class=\"note\">Silver");
    assert_contains(browser->body, "Long haul: earned");
    assert_null(strstr(browser->body, "Finisher: earned"));
    assert_int_equal(browser_get(browser, "/api/player/%016" PRIx64, id_of(1)), 200);
    assert_string_equal(browser_text(browser, "tier"), "Egg");
    assert_string_equal(browser_text(browser, "medals.survival"), "silver");
    assert_string_equal(browser_text(browser, "achievements.0"), "long-haul");
    assert_int_equal(browser_number(browser, "look.hat"), HAT_PIRATE);
    site_close(site);
}

TEST(the_count_of_races_is_the_stores_and_outlasts_pruning) {
    Site *site = site_open();
    for (uint64_t race = 1; race <= 3; race++) {
        exchange(&site->store, (StoreRequest){.kind = REQUEST_SAVE_RACE, .race = {.race = race / 2}});
    }
    outside_run(&site->store, "DELETE FROM races");
    assert_int_equal(browser_get(&site->browser, "/"), 200);
    assert_contains(site->browser.body, ">2 races flown<");
    site_close(site);
}

TEST(a_score_has_its_modes_unit) {
    Site *site = site_open();
    save_at(&site->store, 1, 1, MONDAY);
    StoreRequest feast = run_by(&site->store, 1, 1250);
    feast.run.setup.mode = MODE_FEAST;
    save(&site->store, feast);
    assert_int_equal(browser_get(&site->browser, "/player/%016" PRIx64, id_of(1)), 200);
    assert_contains(site->browser.body, ">1 <small>pipe<");
    assert_contains(site->browser.body, ">1,250 <small>points<");
    site_close(site);
}

RUN_TESTS(CASE(the_count_of_races_is_the_stores_and_outlasts_pruning), CASE(a_score_has_its_modes_unit),
          CASE(the_pages_show_a_players_own_bird_and_what_they_have_earned),
          CASE(names_and_parameters_stay_text_in_every_page), CASE(every_link_and_picture_leads_somewhere),
          CASE(the_page_and_the_status_give_the_live_counts))
