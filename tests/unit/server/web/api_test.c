#include <inttypes.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/sim/replay.h"
#include "tests/unit/server/web/site.h"

static int count_of(const Browser *browser, const char *path) {
    return cJSON_GetArraySize(browser_json(browser, path));
}

TEST(a_board_lists_bests_with_shared_ranks_and_ids_as_strings) {
    Site *site = site_open();
    Browser *browser = &site->browser;
    save_at(&site->store, 1, 5, MONDAY);
    save_at(&site->store, 2, 9, MONDAY + 1);
    save_at(&site->store, 3, 9, MONDAY);
    assert_int_equal(browser_get(browser, "/api/leaderboard"), 200);
    assert_contains(browser->head, "Content-Type: application/json");
    assert_string_equal(browser_text(browser, "mode"), "survival");
    assert_string_equal(browser_text(browser, "period"), "all");
    assert_int_equal(browser_number(browser, "players"), 3);
    assert_string_equal(browser_text(browser, "entries.0.name"), "Player 3");
    assert_string_equal(browser_text(browser, "entries.0.tag"), player_tag(id_of(3)).text);
    assert_true(strtoull(browser_text(browser, "entries.0.player"), NULL, 16) == id_of(3));
    assert_string_equal(browser_text(browser, "entries.0.run"), "3");
    assert_int_equal(browser_number(browser, "entries.0.score"), 9);
    assert_int_equal(browser_number(browser, "entries.1.rank"), 1);
    assert_int_equal(browser_number(browser, "entries.2.rank"), 3);
    assert_true(cJSON_IsNull(browser_json(browser, "next")));
    site_close(site);
}

TEST(paging_reaches_every_player_once_whatever_the_limit) {
    enum {
        PLAYERS = 120
    };
    Site *site = site_open();
    Browser *browser = &site->browser;
    for (uint32_t i = 0; i < PLAYERS; i++) {
        push_run(&site->store, run_by(&site->store, i, 500 - (int32_t)i / 7));
    }
    for (uint32_t i = 0; i < PLAYERS; i++) {
        await_reply(&site->store);
    }
    static const int LIMITS[] = {7, 10, 60, 100};
    for (size_t i = 0; i < COUNT_OF(LIMITS); i++) {
        int seen = 0;
        char after[64] = "";
        do {
            assert_int_equal(browser_get(browser, "/api/leaderboard?limit=%d&after=%s", LIMITS[i], after), 200);
            assert_int_equal(count_of(browser, "entries"), min_i32(LIMITS[i], PLAYERS - seen));
            for (const cJSON *entry = browser_json(browser, "entries.0"); entry != NULL; entry = entry->next, seen++) {
                char name[24];
                text_format(name, sizeof name, "Player %d", seen);
                assert_string_equal(cJSON_GetObjectItem(entry, "name")->valuestring, name);
                assert_int_equal(cJSON_GetObjectItem(entry, "rank")->valueint, seen / 7 * 7 + 1);
            }
            const cJSON *next = browser_json(browser, "next");
            text_copy(after, sizeof after, cJSON_IsString(next) ? next->valuestring : "");
        } while (after[0] != '\0');
        assert_int_equal(seen, PLAYERS);
    }
    site_close(site);
}

TEST(each_way_of_naming_a_board_finds_it) {
    static const struct {
        const char *query;
        int score; /* at the top; 0 if the board is empty */
    } BOARDS[] = {
        {"period=today", 10},
        {"period=WEEK", 10},
        {"period=all", 30},
        {"Mode=Survival&RULES=%20Classic+&period=All-Time", 30},
        {"mode=&rules=&period=&limit=&day=", 30},
        {"day=2030-01-05", 20},
        {"period=week&day=2030-01-01", 20},
        {"rules=cruise", 0},
        {"mode=daily", 0},
        {"mode=DAILY&day=2030-01-06", 40},
        {"mode=daily&period=all&day=2030-01-06", 40},
    };
    Site *site = site_open();
    save_at(&site->store, 1, 30, MONDAY - 20 * DAY);
    save_at(&site->store, 2, 20, MONDAY - 2 * DAY);
    StoreRequest daily = run_by(&site->store, 4, 40);
    daily.run.setup.mode = MODE_DAILY;
    daily.run.started_at = MONDAY - DAY;
    save(&site->store, daily);
    save_at(&site->store, 3, 10, MONDAY);
    for (size_t i = 0; i < COUNT_OF(BOARDS); i++) {
        assert_int_equal(browser_get(&site->browser, "/?%s", BOARDS[i].query), 200);
        assert_int_equal(browser_get(&site->browser, "/api/leaderboard/?%s", BOARDS[i].query), 200);
        const bool empty = count_of(&site->browser, "entries") == 0;
        assert_int_equal(empty ? 0 : browser_number(&site->browser, "entries.0.score"), BOARDS[i].score);
    }
    site_close(site);
}

TEST(a_mistake_gets_json_that_says_what_would_do) {
    static const struct {
        const char *path;
        int status;
        const char *words;
    } MISTAKES[] = {
        {"leaderboard?mode=chess", 400, "\"chess\". Choose from: survival, sprint, feast, daily, maze."},
        {"leaderboard?mode=practice", 400, "Choose from"},
        {"leaderboard?mode=%ff%1b", 400, "\"??\""},
        {"leaderboard?rules=%27;DROP", 400, "classic, cruise"},
        {"leaderboard?period=month", 400, "all, week, today"},
        {"leaderboard?limit=0", 400, "from 1 to 100"},
        {"leaderboard?limit=101", 400, "from 1 to 100"},
        {"leaderboard?limit=-1", 400, "from 1 to 100"},
        {"leaderboard?after=9223372036854775808", 400, "whole number"},
        {"leaderboard?day=2030-01-08", 400, "from 2029-01-07 to 2030-01-07"},
        {"leaderboard?day=2029-02-30", 400, "YYYY-MM-DD"},
        {"leaderboard?day=2030-01-07&period=all", 400, "period=today"},
        {"leaderboard?after=1_2_3", 400, "\"next\" of a page"},
        {"leaderboard?before=1", 400, "\"previous\" of a page"},
        {"leaderboard?player=12", 400, "16 hexadecimal digits"},
        {"leaderboard?after=1&player=0123456789abcdef", 400, "only one"},
        {"leaderboard?season=1&period=week", 400, "period=season"},
        {"player/12", 404, "16 hexadecimal digits"},
        {"player/0123456789abcdef", 404, "no such player"},
        {"rooms", 404, "nothing at this address"},
    };
    Site *site = site_open();
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        assert_int_equal(browser_get(&site->browser, "/api/%s", MISTAKES[i].path), MISTAKES[i].status);
        assert_contains(browser_text(&site->browser, "error"), MISTAKES[i].words);
    }
    site_close(site);
}

TEST(a_player_has_bests_and_recent_races_and_a_timed_finish_has_seconds) {
    Site *site = site_open();
    Browser *browser = &site->browser;
    StoreRequest sprint = run_by(&site->store, 1, 30);
    sprint.run.setup.mode = MODE_SPRINT;
    sprint.run.outcome.hundredths = 4105;
    save(&site->store, sprint);
    StoreRequest unranked = run_by(&site->store, 1, 7);
    unranked.run.ranked = false;
    save(&site->store, unranked);
    assert_int_equal(browser_get(browser, "/api/player/%016" PRIX64, id_of(1)), 200);
    assert_int_equal(browser_number(browser, "rating"), 1000);
    assert_int_equal(count_of(browser, "bests"), 1);
    assert_string_equal(browser_text(browser, "bests.0.mode"), "sprint");
    assert_contains(browser->body, "\"score\":null,\"seconds\":41.05,");
    assert_int_equal(browser_number(browser, "recent.0.score"), 7);
    assert_string_equal(browser_text(browser, "recent.0.started_at"), "2030-01-07T00:00:00Z");
    assert_true(cJSON_IsNull(browser_json(browser, "recent.0.replay")));
    assert_int_equal(browser_get(browser, "/replay/2.flap"), 404);
    site_close(site);
}

TEST(a_downloaded_replay_flies_to_the_score_on_the_board) {
    Site *site = site_open();
    Browser *browser = &site->browser;
    const Setup setup = {.rules_version = rules_latest(RULES_CLASSIC)->version, .seed = 5};
    save(&site->store, flown_by(&site->store, 1, setup, 1, 900));
    assert_int_equal(browser_get(browser, "/api/leaderboard"), 200);
    const int score = browser_number(browser, "entries.0.score");
    assert_int_equal(browser_get(browser, "%s", browser_text(browser, "entries.0.replay")), 200);
    assert_contains(browser->head, "attachment; filename=\"flaprace-1.flap\"");
    Replay replay;
    Course course;
    Run run;
    assert_int_equal(replay_decode((const uint8_t *)browser->body, browser->size, &replay), REPLAY_OK);
    assert_int_equal(replay_verify(&replay, &course, &run), REPLAY_OK);
    assert_true(score > 0 && replay.score == score);

    static const char *const MISSING[] = {"9.flap", "1", ".flap", "-1.flap", "99999999999999999999.flap", "../1.flap"};
    for (size_t i = 0; i < COUNT_OF(MISSING); i++) {
        assert_int_equal(browser_get(browser, "/replay/%s", MISSING[i]), 404);
    }
    site_close(site);
}

TEST(awkward_names_come_back_from_json_as_they_were) {
    Site *site = site_open();
    site_save_awkward_names(site);
    for (uint32_t i = 0; i < AWKWARD_NAME_COUNT; i++) {
        assert_int_equal(browser_get(&site->browser, "/api/player/%016" PRIx64, id_of(i)), 200);
        assert_string_equal(browser_text(&site->browser, "name"), AWKWARD_NAMES[i]);
        char path[32];
        text_format(path, sizeof path, "entries.%u.name", i);
        assert_int_equal(browser_get(&site->browser, "/api/leaderboard"), 200);
        assert_string_equal(browser_text(&site->browser, path), AWKWARD_NAMES[i]);
    }
    site_close(site);
}

TEST(a_search_gives_ids_names_and_tags) {
    Site *site = site_open();
    Browser *browser = &site->browser;
    site_save_awkward_names(site);
    assert_int_equal(browser_get(browser, "/api/search?q=+Drop+t%%C3%%A1b"), 200);
    assert_int_equal(count_of(browser, "players"), 1);
    assert_true(strtoull(browser_text(browser, "players.0.player"), NULL, 16) == id_of(3));
    assert_string_equal(browser_text(browser, "players.0.name"), AWKWARD_NAMES[3]);
    assert_string_equal(browser_text(browser, "players.0.tag"), player_tag(id_of(3)).text);
    assert_int_equal(browser_get(browser, "/api/search"), 200);
    assert_int_equal(count_of(browser, "players"), 0);
    outside_run(&site->store, "UPDATE players SET hidden = TRUE");
    assert_int_equal(browser_get(browser, "/api/search?q=drop"), 200);
    assert_int_equal(count_of(browser, "players"), 0);
    assert_int_equal(browser_get(browser, "/api/search?q=%0300d", 0), 400);
    site_close(site);
}

RUN_TESTS(CASE(a_search_gives_ids_names_and_tags), CASE(a_board_lists_bests_with_shared_ranks_and_ids_as_strings),
          CASE(paging_reaches_every_player_once_whatever_the_limit), CASE(each_way_of_naming_a_board_finds_it),
          CASE(a_mistake_gets_json_that_says_what_would_do),
          CASE(a_player_has_bests_and_recent_races_and_a_timed_finish_has_seconds),
          CASE(a_downloaded_replay_flies_to_the_score_on_the_board),
          CASE(awkward_names_come_back_from_json_as_they_were))
