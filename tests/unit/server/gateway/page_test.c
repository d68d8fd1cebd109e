/* The game's page and its files, as a browser asks for them. */
#include <string.h>

#include "common/base/memory.h"
#include "tests/unit/server/gateway/fixture.h"

/* /static/HASH, as index.html gives it. */
static Path static_path(Browser *browser) {
    assert_int_equal(browser_get(browser, "/"), 200);
    const char *start = strstr(browser->body, "/static/");
    REQUIRE(start != NULL);
    Path path;
    text_format(path.text, sizeof path.text, "%.*s", (int)(strrchr(start, '/') - start), start);
    return path;
}

TEST(the_page_is_filled_in_and_a_servers_name_stays_text) {
    Fixture *fixture = *state;
    Browser *browser = &fixture->browser;
    text_copy(fixture->settings.game.name, sizeof fixture->settings.game.name, "<b>\"{{origin}}");
    fixture_start(fixture);
    assert_int_equal(browser_get(browser, "/?name=Ada"), 200);
    assert_contains(browser->body, "<title>&#60;b&#62;&#34;{{origin}}</title>http://localhost{ {{other}}<script");
    assert_contains(browser->head, "Cache-Control: no-cache");
    assert_contains(browser->head, "nosniff");
    assert_contains(browser->head, "script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' ws://localhost;");
    assert_int_equal(fixture->stats->pages, 1);
}

TEST(a_rooms_link_is_taken_as_people_type_it_and_nothing_else_is_served) {
    static const char *const LINKS[] = {"/r/ACD234", "/R/acd234/", "/r/ACD234).", "/r/ACD234?udp=5000"};
    static const char *const OTHERS[] = {"/r/",
                                         "/r/ACD23",
                                         "/r/ACD2345",
                                         "/r/%3Cb%3E234",
                                         "/metrics",
                                         "/healthz",
                                         "/game.js",
                                         "/api/status",
                                         "/static/",
                                         "/c/",
                                         "/c/0",
                                         "/c/12x",
                                         "/c/99999999999999999999"};
    Fixture *fixture = *state;
    fixture_start(fixture);
    for (size_t i = 0; i < COUNT_OF(LINKS); i++) {
        assert_int_equal(browser_get(&fixture->browser, "%s", LINKS[i]), 200);
        assert_contains(fixture->browser.body, "<title>Race me in room ACD234</title>");
    }
    assert_int_equal(browser_get(&fixture->browser, "/C/12).?watch=1"), 200);
    assert_contains(fixture->browser.body, "<title>A challenge: ");
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        assert_int_equal(browser_get(&fixture->browser, "%s", OTHERS[i]), 404);
    }
}

TEST(files_are_cached_for_good_under_a_hash_that_changes_with_any_of_them) {
    Fixture *fixture = *state;
    Browser *browser = &fixture->browser;
    page_write(fixture->bench, "game.wasm.gz", "squeezed");
    page_write(fixture->bench, "server.key", "secret");
    fixture_start(fixture);
    const Path before = static_path(browser);
    assert_int_equal(browser_get(browser, "%s/game.js", before.text), 200);
    assert_string_equal(browser->body, "fly()");
    assert_contains(browser->head, "max-age=31536000, immutable");
    assert_null(strstr(browser->head, "Content-Encoding"));
    assert_int_equal(browser_get(browser, "%s/game.wasm", before.text), 200);
    assert_contains(browser->head, "Content-Type: application/wasm");
    assert_contains(browser->head, "Content-Encoding: gzip");
    assert_int_equal(browser_get(browser, "%s/server.key", before.text), 404);
    assert_int_equal(browser_get(browser, "%s/../page/game.js", before.text), 404);

    page_write(fixture->bench, "game.js", "soar()");
    fixture_start(fixture);
    assert_int_equal(browser_get(browser, "%s/game.js", before.text), 404);
    assert_contains(browser->head, "no-cache");
    assert_int_equal(browser_get(browser, "%s/game.js", static_path(browser).text), 200);
    assert_string_equal(browser->body, "soar()");
}

TEST(the_origin_is_the_public_url_or_else_as_the_visitor_addressed_it) {
    static const char PROXIED[] =
        "GET / HTTP/1.1\r\nHost: Attic:8443\r\nX-Forwarded-Proto: https\r\nConnection: close\r\n\r\n";
    Fixture *fixture = *state;
    Browser *browser = &fixture->browser;
    fixture_start(fixture);
    assert_int_equal(browser_exchange(browser, PROXIED), 200);
    assert_contains(browser->body, "</title>https://attic:8443{");
    assert_contains(browser->head, " wss://attic:8443;");
    assert_int_equal(browser_exchange(browser, "GET / HTTP/1.1\r\nHost: a; script-src *\r\nConnection: close\r\n\r\n"),
                     400);
    assert_int_equal(browser_exchange(browser, "GET / HTTP/1.0\r\n\r\n"), 400);

    fixture->settings.public_url = (Origin){true, {"race.example", 443}};
    fixture_start(fixture);
    assert_int_equal(browser_exchange(browser, PROXIED), 200);
    assert_contains(browser->body, "</title>https://race.example{");
}

TEST(a_server_without_the_page_says_how_to_get_it_and_gives_desktop_invites) {
    Fixture *fixture = *state;
    folder_remove(bench_path(fixture->bench, "page").text);
    fixture_start(fixture);
    assert_int_equal(browser_get(&fixture->browser, "/"), 404);
    assert_contains(fixture->browser.body, "./dev web");
    const PlayState *player = play_state(fixture_play(fixture, NULL, NULL));
    TURN_UNTIL(fixture, 0, player->status == PLAY_ONLINE);
    assert_string_equal(player->invite_target.page.endpoint.host, "");
}

RUN_TESTS(FIXTURE_CASE(the_page_is_filled_in_and_a_servers_name_stays_text),
          FIXTURE_CASE(a_rooms_link_is_taken_as_people_type_it_and_nothing_else_is_served),
          FIXTURE_CASE(files_are_cached_for_good_under_a_hash_that_changes_with_any_of_them),
          FIXTURE_CASE(the_origin_is_the_public_url_or_else_as_the_visitor_addressed_it),
          FIXTURE_CASE(a_server_without_the_page_says_how_to_get_it_and_gives_desktop_invites))
