/* Reports, exports and deletion, from the game's side; and hiding. */
#include <string.h>

#include "common/base/memory.h"
#include "tests/scenario/fleet_world.h"

static void race_once(World *world, Client *pair[2]) {
    pair[0] = world_add(world, (ClientDef){.name = "Ada", .manual = true, .flaps_once = true});
    pair[1] = world_add(world, (ClientDef){.name = "Bob", .manual = true, .flaps_once = true});
    world_begin_private_race(world, pair, 2, CLASSIC_SURVIVAL);
    world_finish_race(world, pair, 2);
}

static void report(World *world, Client *client, PlayerId player) {
    play_report(client->play, (Report){.player = player});
    RUN_UNTIL(world, 5, !client->state->data.reporting);
}

TEST(reports_are_taken_within_the_limit_of_an_address) {
    World *world = *state;
    Client *pair[2];
    world->settings.game.address_limits.per_minute[LIMIT_REPORT] = 2;
    race_once(world, pair);
    report(world, pair[0], pair[0]->state->player);
    assert_contains(pair[0]->refusal.text, "yourself");
    report(world, pair[0], 7);
    assert_contains(pair[0]->refusal.text, "not on this server");
    report(world, pair[0], pair[1]->state->player);
    assert_int_equal(pair[0]->events[PLAY_EVENT_REPORTED], 1);
    report(world, pair[0], pair[1]->state->player);
    assert_contains(pair[0]->refusal.text, "Too many reports");
    assert_int_equal(world_query(world, "SELECT count(*) FROM reports WHERE name = 'Bob'"), 1);
}

static uint32_t count_in(Bytes file, const char *text) {
    uint32_t count = 0;
    for (size_t at = 0; at + strlen(text) <= file.size; at++) {
        count += file.data[at] == (uint8_t)text[0] && memcmp(file.data + at, text, strlen(text)) == 0 ? 1 : 0;
    }
    return count;
}

TEST(a_long_export_comes_whole_through_a_restart_of_the_server) {
    enum {
        RUNS = 2000,
    };
    World *world = *state;
    Client *pair[2];
    race_once(world, pair);
    Client *ada = pair[0];
    for (uint32_t i = 1; i < RUNS; i++) {
        const StoreRequest request = {
            .kind = REQUEST_SAVE_RUN,
            .player = ada->def.identity.public_key,
            .run = {.race = i, .name = "Ada", .replay = memory_new(120, 1), .replay_size = 120}};
        REQUIRE(queue_push(server_store(world->server).saves, &request));
    }
    play_export_data(ada->play);
    RUN_UNTIL(world, 5, ada->state->data.export.size > 100000);
    world_kill_server(world);
    world_start_server(world);
    RUN_UNTIL(world, 60, ada->events[PLAY_EVENT_EXPORTED] == 1);
    const Bytes file = ada->state->data.export;
    assert_int_equal(count_in(file, "{\"run\":"), RUNS);
    assert_int_equal(count_in(file, "\"wins\":0,\"losses\":0}"), 1);
    assert_int_equal(count_in(file, "{\"address\":"), 1);
    assert_memory_equal(file.data + file.size - 5, "\n]\n}\n", 5);
}

TEST(a_player_who_deletes_in_flight_is_gone_is_told_and_can_start_afresh) {
    World *world = *state;
    Client *pair[2];
    race_once(world, pair);
    Client *ada = pair[0];
    world_begin_race(world, pair, 2);
    RUN_UNTIL(world, 10, ada->state->run.tick > 20);
    play_delete_data(ada->play);
    play_quick(ada->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 5, ada->state->status == PLAY_FAILED);
    assert_int_equal(ada->state->dismissal, REFUSAL_DELETED);
    assert_contains(ada->state->problem, "you start as a new player");
    world_finish_race(world, pair + 1, 1);
    world_run(world, SECONDS(2));
    assert_int_equal(world_query(world, "SELECT count(*) FROM players WHERE name = 'Ada'"), 0);
    assert_int_equal(world_query(world, "SELECT count(*) FROM runs"), 2);

    client_restart(world, ada);
    world_gather(world, pair, 2, CLASSIC_SURVIVAL);
    assert_int_equal(world_query(world, "SELECT count(*) FROM players"), 1);
    world_begin_race(world, pair, 2);
    world_finish_race(world, pair, 2);
    assert_int_equal(world_query(world, "SELECT count(*) FROM runs JOIN players p ON p.id = player WHERE name = 'Ada'"),
                     1);
}

static void set_hidden(FleetWorld *fleet, const Client *client, bool hidden) {
    queue_push(server_store(fleet->service.server).saves,
               &(StoreRequest){.kind = REQUEST_HIDE, .hiding = {.player = client->state->player, .hidden = hidden}});
    world_run(fleet->world, SECONDS(3));
}

/* In a fleet, so that the list of the hidden has to travel too. */
TEST(strangers_are_not_shown_the_name_of_a_hidden_player) {
    FleetWorld *fleet = *state;
    World *world = fleet->world;
    fleet_world_start(fleet, 1);
    Client *rude = fleet_world_add(fleet, 0, (ClientDef){.name = "Rude", .manual = true, .flaps_once = true});
    const Client *stranger = fleet_world_add(fleet, 0, (ClientDef){0});
    play_quick(rude->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 5, rude->state->entered);
    set_hidden(fleet, rude, true);
    play_request_presence(stranger->play);
    world_finish_race(world, &rude, 1);
    assert_string_equal(stranger->state->presence.racers[0].name, "Anonymous");
    assert_string_equal(client_standing(rude)->avatar.name, "Anonymous");
    assert_int_equal(world_query(world, "SELECT count(*) FROM players WHERE name = 'Rude'"), 1);

    client_quit(rude);
    world_run(world, SECONDS(1));
    client_start(world, rude);
    world_gather(world, &rude, 1, CLASSIC_SURVIVAL);
    assert_string_equal(client_seat(rude)->avatar.name, "Rude");
    play_quick(rude->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 5, rude->state->entered);
    assert_string_equal(client_seat(rude)->avatar.name, "Anonymous");
    set_hidden(fleet, rude, false);
    assert_string_equal(client_seat(rude)->avatar.name, "Rude");
}

RUN_TESTS(FLEET_CASE(strangers_are_not_shown_the_name_of_a_hidden_player),
          WORLD_CASE(reports_are_taken_within_the_limit_of_an_address),
          WORLD_CASE(a_long_export_comes_whole_through_a_restart_of_the_server),
          WORLD_CASE(a_player_who_deletes_in_flight_is_gone_is_told_and_can_start_afresh))
