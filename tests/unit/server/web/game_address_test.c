#include "server/web/game_address.h"

#include <string.h>

#include "common/base/memory.h"
#include "tests/unit/server/web/site.h"

TEST(each_visitor_is_sent_to_an_address_that_they_can_reach_or_to_none) {
    static const struct {
        const char *game_ip;
        const char *pages_ip;
        const char *host;
        bool proxied;
        const char *expected;
    } VISITS[] = {
        {"::", "127.0.0.1", "127.0.0.1:4758", false, "http://127.0.0.1:5000"},
        {"::", "::", "[2001:db8::1]:8080", false, "http://[2001:db8::1]:5000"},
        {"0.0.0.0", "127.0.0.1", "boards.example.org", true, "http://boards.example.org:5000"},
        {"0.0.0.0", "127.0.0.1", "127.0.0.1:4758", true, ""},
        {"0.0.0.0", "0.0.0.0", NULL, false, ""},
        {"0.0.0.0", "0.0.0.0", "\"><hr>", false, ""},
        {"127.0.0.1", "127.0.0.1", "LocalHost:4758", false, "http://localhost:5000"},
        {"127.0.0.1", "::", "[::1]:4758", false, "http://127.0.0.1:5000"},
        {"127.0.0.1", "0.0.0.0", "192.0.2.1:4758", false, ""},
        {"127.0.0.1", "127.0.0.1", "boards.example.org", true, ""},
        {"192.0.2.1", "127.0.0.1", "localhost:4758", false, "http://192.0.2.1:5000"},
        {"10.0.0.1", "10.0.0.1", "race.example.org:8080", false, "http://race.example.org:5000"},
    };
    for (size_t i = 0; i < COUNT_OF(VISITS); i++) {
        GameAddress game = {.listening.port = 5000};
        Visit visit = {.host = VISITS[i].host, .proxied = VISITS[i].proxied};
        REQUIRE(ip_parse(VISITS[i].game_ip, &game.listening.ip) && ip_parse(VISITS[i].pages_ip, &visit.pages_ip));
        assert_string_equal(game_address_for(&game, &visit).text, VISITS[i].expected);
    }
}

TEST(what_the_operator_has_named_comes_before_the_visitors_way_in) {
    const Visit tunnelled = {.pages_ip = IP_LOOPBACK, .host = "localhost:4758"};
    GameAddress game = {.public_address = {"race.example.org", 6000}, .listening = {IP_ANY, 5000}};
    assert_string_equal(game_address_for(&game, &tunnelled).text, "http://race.example.org:6000");
    game.public_url = (Origin){true, {"play.example.org", 443}};
    assert_string_equal(game_address_for(&game, &tunnelled).text, "https://play.example.org");
}

TEST(the_pages_link_to_the_game_only_if_the_server_has_it) {
    Site *site = site_open();
    Browser *browser = &site->browser;
    save_at(&site->store, 1, 5, MONDAY);
    assert_int_equal(browser_get(browser, "/"), 200);
    assert_true(strstr(browser->body, "Play<") == NULL && strstr(browser->body, "/c/") == NULL);
    assert_contains(browser->body, "/replay/1.flap");
    web_set_game(site->web, &(GameAddress){.public_url = {true, {"race.example.org", 443}}});
    assert_int_equal(browser_get(browser, "/"), 200);
    assert_contains(browser->body, "play\" href=\"https://race.example.org/\"");
    assert_contains(browser->body, "\"https://race.example.org/c/1?watch=1\">Watch<");
    assert_contains(browser->body, "\"https://race.example.org/c/1\">Race it<");
    site_close(site);
}

RUN_TESTS(CASE(each_visitor_is_sent_to_an_address_that_they_can_reach_or_to_none),
          CASE(what_the_operator_has_named_comes_before_the_visitors_way_in),
          CASE(the_pages_link_to_the_game_only_if_the_server_has_it))
