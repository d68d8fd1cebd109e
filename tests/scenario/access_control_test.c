/* Who an operator lets in. */
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "tests/scenario/world.h"

static bool gets_in(World *world, Client *client) {
    client_restart(world, client);
    RUN_UNTIL(world, 2, client->state->status != PLAY_CONNECTING);
    return client->state->status == PLAY_ONLINE;
}

TEST(a_password_is_asked_for_and_cannot_be_guessed_quickly_and_the_motd_follows_it) {
    World *world = *state;
    text_copy(world->settings.game.password, sizeof world->settings.game.password, "sesame");
    text_copy(world->settings.game.motd, sizeof world->settings.game.motd, "Race night is Friday");
    world->settings.game.address_limits.per_minute[LIMIT_WRONG_CODE] = 2;
    Client *client = world_add(world, (ClientDef){0});
    assert_false(gets_in(world, client));
    assert_int_equal(client->state->dismissal, REFUSAL_PASSWORD);
    assert_contains(client->state->problem, "needs a password");
    client->def.password = "Sesame";
    assert_false(gets_in(world, client) || gets_in(world, client));
    assert_int_equal(client->events[PLAY_EVENT_NOTICE], 0);
    client->def.password = "sesame";
    assert_false(gets_in(world, client));
    assert_contains(client->state->problem, "Too many wrong passwords");
    world_run(world, SECONDS(31));
    assert_true(gets_in(world, client));
    assert_string_equal(client->notice.text, "Race night is Friday");
}

TEST(a_blocked_word_is_found_however_it_is_dressed_up) {
    World *world = *state;
    text_copy(world->settings.game.blocked_words, sizeof world->settings.game.blocked_words,
              "darn turnip，Admin,,heck|drat/***;gosh");
    Client *client = world_add(world, (ClientDef){0});
    const char *names[] = {"the ADMIN", "Ádmín",   "a.d m-1.n", "ＴＵＲＮＩＰ", "7urn1ps",
                           "Darn",      "oh heck", "gosh",      "drat",         "a***"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        text_copy(client->def.avatar.name, sizeof client->def.avatar.name, names[i]);
        assert_false(gets_in(world, client));
        assert_int_equal(client->state->dismissal, REFUSAL_BAD_NAME);
    }
    text_copy(client->def.avatar.name, sizeof client->def.avatar.name, "Adam");
    assert_true(gets_in(world, client));
    play_set_avatar(client->play, &(Avatar){.name = "admin"});
    RUN_UNTIL(world, 1, client->refusal.reason == REFUSAL_BAD_NAME);
}

TEST(a_ban_on_a_range_puts_out_those_in_it_until_it_runs_out) {
    World *world = *state;
    Client *inside = world_add(world, (ClientDef){.ip = IPV4(203, 0, 113, 5)});
    const Client *outside = world_add(world, (ClientDef){.ip = IPV4(203, 0, 114, 5)});
    world_run(world, SECONDS(1));
    world_moderate(world, (ModerationEntry){MODERATION_BAN_RANGE, 0, ip_range_of(IPV4(203, 0, 113, 0), 24),
                                            world_unix_seconds(world) + 30, "spam"});
    world_run(world, SECONDS(20));
    assert_contains(inside->state->problem, "Your address is banned from this server until 20");
    assert_contains(inside->state->problem, ": spam");
    assert_int_equal(outside->state->status, PLAY_ONLINE);
    assert_false(gets_in(world, inside));
    world_run(world, SECONDS(11));
    assert_true(gets_in(world, inside));
}

TEST(a_name_that_the_operator_gives_sticks) {
    World *world = *state;
    Client *client = world_add(world, (ClientDef){.name = "Rude"});
    world_gather(world, &client, 1, CLASSIC_SURVIVAL);
    world_moderate(world,
                   (ModerationEntry){.kind = MODERATION_NAME, .subject = client->state->player, .words = "Polite"});
    RUN_UNTIL(world, 1, strcmp(client->state->seats[0].avatar.name, "Polite") == 0);
    play_set_avatar(client->play, &(Avatar){.name = "Ruder", .look.hat = 1});
    RUN_UNTIL(world, 1, client->state->seats[0].avatar.look.hat == 1);
    assert_string_equal(client->state->seats[0].avatar.name, "Polite");
}

TEST(a_drain_lets_the_race_finish_and_a_dropped_player_back_but_starts_no_other_until_it_is_cancelled) {
    World *world = *state;
    Client *client = world_add(world, (ClientDef){.skill = 70});
    world_begin_private_race(world, &client, 1, CLASSIC_SURVIVAL);
    set_draining(world->server, true);
    assert_false(gets_in(world, world_add(world, (ClientDef){0})));
    RUN_UNTIL(world, 10, client->state->run.score == 1);
    host_move(&client->host);
    world_finish_race(world, &client, 1);
    assert_int_equal(client->state->stats.corrections, 0);
    play_set_ready(client->play, true);
    world_run(world, SECONDS(30));
    assert_int_equal(client->events[PLAY_EVENT_RACE], 1);

    set_draining(world->server, false);
    RUN_UNTIL(world, 5, client->events[PLAY_EVENT_RACE] == 2);
    assert_true(gets_in(world, world_add(world, (ClientDef){0})));
}

static bool warns_of(uint32_t shared_ip) {
    World *world = world_create(1);
    for (uint32_t i = 0; i < 8; i++) {
        world_add(world, (ClientDef){.ip = i % 4 == 0 ? IP_ANY : ip_from_v4(shared_ip)});
    }
    world_run(world, SECONDS(70));
    const char *text = captured_log_text(world->log);
    const bool warned = strstr(text, "players come from the one private address 172.17.0.1") != NULL;
    assert_true(warned || text[0] == '\0');
    world_destroy(world);
    return warned;
}

TEST(the_log_warns_when_most_players_share_one_private_address) {
    assert_true(warns_of(0xAC110001));
    assert_false(warns_of(0xCB007101));
}

RUN_TESTS(WORLD_CASE(a_password_is_asked_for_and_cannot_be_guessed_quickly_and_the_motd_follows_it),
          WORLD_CASE(a_blocked_word_is_found_however_it_is_dressed_up),
          WORLD_CASE(a_ban_on_a_range_puts_out_those_in_it_until_it_runs_out),
          WORLD_CASE(a_name_that_the_operator_gives_sticks),
          WORLD_CASE(a_drain_lets_the_race_finish_and_a_dropped_player_back_but_starts_no_other_until_it_is_cancelled),
          CASE(the_log_warns_when_most_players_share_one_private_address))
