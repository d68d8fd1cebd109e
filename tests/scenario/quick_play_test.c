/* In quick play, people come before bots; and those at the menu are told who is there. */
#include "client/play/auto_player.h"
#include "tests/scenario/world.h"

static Client *press_play(World *world, ClientDef def) {
    def.faults = faults_symmetric(MILLISECONDS(100), 0, 0);
    Client *client = world_add(world, def);
    play_quick(client->play, CLASSIC_SURVIVAL);
    return client;
}

static bool fly_together(const Client *a, const Client *b) {
    return client_is_flying(a) && client_is_flying(b) && a->state->race == b->state->race;
}

/* It flies until the test lets go of its key. */
static Client *begin_long_race(World *world) {
    Client *client = press_play(world, (ClientDef){.name = "Ada", .in_person = true, .skill = 100});
    RUN_UNTIL(world, 5, client_is_flying(client));
    return client;
}

TEST(two_who_press_play_three_seconds_apart_race_each_other_and_again) {
    World *world = *state;
    world->settings.workers = 3;
    Client *clients[2] = {press_play(world, (ClientDef){.manual = true})};
    world_run(world, SECONDS(3));
    clients[1] = press_play(world, (ClientDef){.manual = true});
    /* Even one who reads the results until the other's countdown has begun. */
    static const int32_t SECONDS_APART[] = {3, 7, 0};
    for (size_t race = 0; race < 3; race++) {
        RUN_UNTIL(world, 5, fly_together(clients[0], clients[1]));
        world_finish_race(world, clients, 2);
        assert_int_equal(clients[0]->state->results.count, world->settings.game.quick_birds);
        assert_int_equal(world_query(world, "SELECT count(*) FROM runs"), 2 * (race + 1));
        play_quick(clients[0]->play, CLASSIC_SURVIVAL);
        world_run(world, SECONDS(SECONDS_APART[race]));
        play_quick(clients[1]->play, CLASSIC_SURVIVAL);
    }
}

TEST(a_newcomer_watches_the_race_in_flight_and_is_in_the_next) {
    World *world = *state;
    Client *first = begin_long_race(world);
    Client *late = press_play(world, (ClientDef){.manual = true});
    RUN_UNTIL(world, 1, late->state->has_race);
    assert_int_equal(late->state->race, first->state->race);
    assert_false(late->state->entered);
    first->in_person = false;
    world_finish_race(world, &first, 1);
    world_run(world, SECONDS(3));
    play_quick(first->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 4, fly_together(first, late));
}

TEST(one_who_falls_first_and_races_again_stays_with_the_other) {
    World *world = *state;
    Client *fallen = press_play(world, (ClientDef){.manual = true});
    Client *flier = begin_long_race(world);
    RUN_UNTIL(world, 10, fallen->state->has_receipt);
    play_quick(fallen->play, CLASSIC_SURVIVAL);
    world_run(world, SECONDS(5));
    flier->in_person = false;
    world_finish_race(world, &flier, 1);
    play_quick(flier->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 5, fly_together(fallen, flier));
}

TEST(nobody_has_to_wait_behind_a_long_race) {
    World *world = *state;
    Client *first = begin_long_race(world);
    Client *hasty = press_play(world, (ClientDef){.manual = true});
    RUN_UNTIL(world, 1, hasty->state->has_race);
    play_quick_at_once(hasty->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 5, client_is_flying(hasty));
    client_quit(hasty);

    Client *unattended = world_add(world, (ClientDef){0});
    AutoPlayer auto_player = {.room = ROOM_BY_QUICK_PLAY, .settings = CLASSIC_SURVIVAL};
    const Micros began = world->now;
    RUN_UNTIL(world, 25,
              (auto_player_update(&auto_player, unattended->play, unattended->now), client_is_flying(unattended)));
    assert_true(client_is_flying(first) && world->now - began > AUTOPILOT_PATIENCE);
}

TEST(a_trickle_of_newcomers_does_not_hold_a_countdown_for_ever) {
    World *world = *state;
    Client *first = press_play(world, (ClientDef){.skill = 100});
    for (uint32_t i = 0; i < 4; i++) {
        world_run(world, SECONDS(2));
        press_play(world, (ClientDef){.skill = 100});
    }
    assert_true(client_is_flying(first));
    assert_int_equal(first->events[PLAY_EVENT_RACE], 3);
}

TEST(a_slow_crowd_fills_its_rooms) {
    World *world = *state;
    world->settings.game.quick_size = 8;
    for (uint32_t i = 0; i < 24; i++) {
        press_play(world, (ClientDef){.skill = 100});
        world_run(world, MILLISECONDS(700));
    }
    assert_int_equal(world_stats(world).rooms, 3);
}

TEST(everyone_online_is_counted_and_only_those_in_quick_play_are_named) {
    World *world = *state;
    world->settings.workers = 3;
    Client *friend = world_add(world, (ClientDef){.name = "Private"});
    Client *asker = world_add(world, (ClientDef){.name = "Asker"});
    world_gather(world, &friend, 1, CLASSIC_SURVIVAL);
    Client *racer = begin_long_race(world);
    play_request_presence(asker->play);
    RUN_UNTIL(world, 1, asker->state->has_presence);
    const Presence *presence = &asker->state->presence;
    assert_int_equal(presence->others, 2);
    assert_int_equal(presence->count, 1);
    assert_string_equal(presence->racers[0].name, "Ada");
    client_quit(racer);
    world_run(world, SECONDS(2));
    play_request_presence(asker->play);
    RUN_UNTIL(world, 1, presence->others == 1 && presence->count == 0);
}

RUN_TESTS(WORLD_CASE(two_who_press_play_three_seconds_apart_race_each_other_and_again),
          WORLD_CASE(a_newcomer_watches_the_race_in_flight_and_is_in_the_next),
          WORLD_CASE(one_who_falls_first_and_races_again_stays_with_the_other),
          WORLD_CASE(nobody_has_to_wait_behind_a_long_race),
          WORLD_CASE(a_trickle_of_newcomers_does_not_hold_a_countdown_for_ever),
          WORLD_CASE(a_slow_crowd_fills_its_rooms),
          WORLD_CASE(everyone_online_is_counted_and_only_those_in_quick_play_are_named))
