/* Players on WebSockets, beside players on UDP. */
#include "common/base/memory.h"
#include "tests/unit/server/gateway/fixture.h"

#define TICK (SECONDS(1) / TICKS_PER_SECOND)
#define FROM(ip) "X-Forwarded-For: " ip "\r\n"

static const PlayState *arrive(Fixture *fixture, const char *headers, const char *password) {
    const PlayState *player = play_state(fixture_play(fixture, headers, password));
    TURN_UNTIL(fixture, 0, player->status != PLAY_CONNECTING);
    return player;
}

static void join(Fixture *fixture, Play *play, const PlayState *host) {
    play_join_room(play, host->room.code);
    TURN_UNTIL(fixture, 0, play_state(play)->in_room);
}

TEST(two_browsers_and_a_desktop_at_one_address_share_a_race_with_no_corrections) {
    Fixture *fixture = *state;
    fixture_start(fixture);
    Play *desktop = fixture_play(fixture, NULL, NULL);
    const PlayState *host = play_state(desktop);
    play_create_room(desktop, (RoomSettings){0});
    TURN_UNTIL(fixture, 0, host->in_room);
    assert_int_equal(host->invite_target.page.endpoint.port, fixture->browser.port);
    join(fixture, fixture_play(fixture, "", NULL), host);
    join(fixture, fixture_play(fixture, "Origin: http://127.0.0.1\r\n", NULL), host);
    for (size_t i = 0; i < fixture->play_count; i++) {
        play_set_ready(fixture->plays[i], true);
    }
    for (size_t i = 0; i < fixture->play_count; i++) {
        const PlayState *player = play_state(fixture->plays[i]);
        TURN_UNTIL(fixture, TICK, player->stats.runs_saved == 1 && player->results.count == 3);
        assert_true(player->stats.flaps > 0);
        assert_int_equal(player->stats.corrections + player->stats.rival_mismatches + player->stats.disconnects, 0);
    }
}

TEST(a_browser_follows_a_redirect_to_the_worker_that_has_its_room) {
    Fixture *fixture = *state;
    fixture->settings.workers = 2;
    fixture->settings.game.max_players = 200;
    fixture_start(fixture);
    /* New rooms go to the emptier worker, so one of these is made on each. */
    while (server_stats(fixture->server).counters.counts[COUNT_TRANSFERS] == 0) {
        Play *host = fixture_play(fixture, NULL, NULL);
        play_create_room(host, (RoomSettings){0});
        TURN_UNTIL(fixture, 0, play_state(host)->in_room);
    }
    const PlayState *host = play_state(fixture->plays[fixture->play_count - 1]);
    join(fixture, fixture_play(fixture, "", NULL), host);
    assert_int_equal(server_stats(fixture->server).worker_players[1], 2);
    TURN_UNTIL(fixture, 0, fixture->stats->open == 1);
}

TEST(the_password_and_the_address_limits_hold_by_the_address_that_a_proxy_names) {
    Fixture *fixture = *state;
    text_copy(fixture->settings.game.password, sizeof fixture->settings.game.password, "seed");
    fixture->settings.game.address_limits.connections = 1;
    fixture_start(fixture);
    assert_int_equal(arrive(fixture, FROM("192.0.2.1"), "weed")->dismissal, REFUSAL_PASSWORD);
    assert_int_equal(arrive(fixture, FROM("192.0.2.2"), "seed")->status, PLAY_ONLINE);
    assert_contains(arrive(fixture, FROM("127.0.0.1, 192.0.2.2"), "seed")->problem,
                    "no more players from your address");
    assert_int_equal(arrive(fixture, FROM("2001:db8::1"), "seed")->status, PLAY_ONLINE);
}

TEST(a_banned_address_cannot_come_in_by_the_gateway) {
    Fixture *fixture = *state;
    fixture_start(fixture);
    ModerationEntry *ban = memory_new(1, sizeof *ban);
    *ban = (ModerationEntry){.kind = MODERATION_BAN_RANGE, .range = ip_range_of(IPV4(192, 0, 2, 0), 24)};
    ModerationList *list = &server_borrow(fixture->server)->moderation;
    moderation_list_free(list);
    *list = (ModerationList){.entries = ban, .count = 1};
    server_return(fixture->server);
    assert_contains(arrive(fixture, FROM("192.0.2.9"), NULL)->problem, "Your address is banned");
    assert_int_equal(arrive(fixture, FROM("198.51.100.9"), NULL)->status, PLAY_ONLINE);
}

TEST(a_hidden_tab_that_turns_once_a_second_keeps_its_one_websocket) {
    Fixture *fixture = *state;
    fixture_start(fixture);
    const PlayState *player = arrive(fixture, "", NULL);
    TURN_UNTIL(fixture, SECONDS(1), fixture->skipped >= SECONDS(120));
    assert_int_equal(player->status, PLAY_ONLINE);
    assert_int_equal(player->stats.disconnects, 0);
    assert_int_equal(fixture->stats->opened, 1);
}

RUN_TESTS(FIXTURE_CASE(two_browsers_and_a_desktop_at_one_address_share_a_race_with_no_corrections),
          FIXTURE_CASE(a_browser_follows_a_redirect_to_the_worker_that_has_its_room),
          FIXTURE_CASE(the_password_and_the_address_limits_hold_by_the_address_that_a_proxy_names),
          FIXTURE_CASE(a_banned_address_cannot_come_in_by_the_gateway),
          FIXTURE_CASE(a_hidden_tab_that_turns_once_a_second_keeps_its_one_websocket))
