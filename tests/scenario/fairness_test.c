/* Nobody gains by leaving or kicking, nobody waits on the idle, and a lost connection loses nothing else. */
#include "tests/scenario/rogue.h"

TEST(leaving_while_ahead_of_the_bots_is_no_win) {
    World *world = *state;
    world->settings.game.bot_skill = 0;
    Client *client = world_add(world, (ClientDef){.skill = 100});
    play_quick(client->play, CLASSIC(MODE_SPRINT));
    RUN_UNTIL(world, 60, client->state->run.score == 15);
    play_leave_room(client->play);
    world_run(world, SECONDS(1));
    assert_int_equal(world_query(world, "SELECT place FROM runs"), world->settings.game.quick_birds);
    assert_int_equal(world_query(world, "SELECT wins FROM players"), 0);
}

TEST(leaving_after_finishing_first_is_still_a_win) {
    World *world = *state;
    world->settings.game.bot_skill = 0;
    Client *client = world_add(world, (ClientDef){.skill = 100});
    play_quick(client->play, CLASSIC(MODE_SPRINT));
    RUN_UNTIL(world, 60, client->state->has_receipt);
    assert_false(client->state->has_results);
    play_leave_room(client->play);
    world_run(world, SECONDS(1));
    assert_int_equal(world_query(world, "SELECT wins FROM players"), 1);
}

TEST(a_host_cannot_win_by_kicking_a_rival_in_flight) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){.skill = 40}), world_add(world, (ClientDef){.skill = 100})};
    world_begin_private_race(world, clients, 2, CLASSIC(MODE_SPRINT));
    RUN_UNTIL(world, 20, clients[1]->state->run.score == 5);
    play_kick(clients[0]->play, 1);
    RUN_UNTIL(world, 1, clients[0]->refusal.reason == REFUSAL_OUT_OF_TURN);
    world_finish_race(world, clients, 2);
    assert_int_equal(client_standing(clients[1])->place, 1);
}

TEST(an_idle_bird_does_not_hold_up_a_feast) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){.skill = 100}), world_add(world, (ClientDef){.manual = true})};
    world_gather(world, clients, 2, CLASSIC(MODE_FEAST));
    /* On some courses a spook gets to it first. */
    uint32_t closed = 0;
    for (uint32_t race = 0; race < 8; race++) {
        world_begin_race(world, clients, 2);
        RUN_UNTIL(world, 305,
                  clients[0]->state->run.end != END_NONE && client_tick(clients[0]) > 20 * TICKS_PER_SECOND);
        RUN_UNTIL(world, 2, clients[0]->state->has_results);
        world_finish_race(world, clients, 2);
        assert_stored_as_seen(world, clients[1]);
        closed += client_standing(clients[1])->end == END_CLOSED ? 1 : 0;
    }
    assert_true(closed > 0);
    assert_int_equal(clients[1]->state->stats.corrections, 0);
}

TEST(a_run_that_ends_after_a_rename_does_not_bring_the_old_name_back) {
    World *world = *state;
    Client *client = world_add(world, (ClientDef){.name = "Old", .manual = true});
    world_begin_private_race(world, &client, 1, CLASSIC_SURVIVAL);
    play_set_avatar(client->play, &(Avatar){.name = "New"});
    world_finish_race(world, &client, 1);
    assert_int_equal(world_query(world, "SELECT count(*) FROM players WHERE name = 'New'"), 1);
}

TEST(a_spectator_who_is_cut_off_as_the_race_ends_still_gets_its_results) {
    World *world = *state;
    Client *host = world_add(world, (ClientDef){.manual = true});
    Client *late = world_add(world, (ClientDef){0});
    world_begin_private_race(world, &host, 1, CLASSIC_SURVIVAL);
    play_join_room(late->play, host->state->room.code);
    RUN_UNTIL(world, 1, late->state->has_race);
    late->frozen_until = world->now + SECONDS(20);
    client_cut_off(late, OUTAGE_BURST, true, true, SECONDS(21));
    RUN_UNTIL(world, 40, late->state->room.phase == PHASE_LOBBY);
    RUN_UNTIL(world, 1, late->state->has_results);
}

TEST(quick_play_from_the_results_does_not_show_them_again) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){0}), world_add(world, (ClientDef){0})};
    play_quick(clients[0]->play, CLASSIC_SURVIVAL);
    play_quick(clients[1]->play, CLASSIC_SURVIVAL);
    world_finish_race(world, clients, 2);
    play_quick(clients[0]->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 10, clients[0]->state->entered);
    assert_int_equal(clients[0]->events[PLAY_EVENT_RESULTS], 1);
}

TEST(someone_who_was_away_for_one_round_of_a_series_flies_in_the_rest) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){.manual = true, .flaps_once = true}),
                         world_add(world, (ClientDef){.manual = true})};
    world_begin_private_race(world, clients, 2, (RoomSettings){.rounds = 4});
    client_kill(clients[1]);
    RUN_UNTIL(world, 60, clients[0]->state->room.series.flown == 3);
    client_start(world, clients[1]);
    RUN_UNTIL(world, 11, clients[1]->state->entered);
}

/* In a datagram that holds one reliable packet. */
enum {
    SEQUENCE_AT = 6,
};

TEST(a_forgery_that_takes_a_reliable_messages_place_ends_the_connection_and_keeps_the_seat) {
    World *world = *state;
    Client *host = world_add(world, (ClientDef){0});
    world_gather(world, &host, 1, CLASSIC_SURVIVAL);
    Rogue *rogue = rogue_connect(world, IPV4(192, 0, 2, 101));
    assert_true(rogue_join(rogue, &host->state->room.code));
    rogue_send(rogue, &(Message){.type = MESSAGE_EMOTE});
    Datagram forged = rogue->last_sent;
    forged.data[SEQUENCE_AT + 1]++;
    rogue_send_datagram(rogue, &forged);
    ROGUE_UNTIL(rogue, 1, client_count_seats(host, SEAT_AWAY) == 1);
    rogue_destroy(rogue);
}

RUN_TESTS(WORLD_CASE(leaving_while_ahead_of_the_bots_is_no_win),
          WORLD_CASE(leaving_after_finishing_first_is_still_a_win),
          WORLD_CASE(a_host_cannot_win_by_kicking_a_rival_in_flight), WORLD_CASE(an_idle_bird_does_not_hold_up_a_feast),
          WORLD_CASE(a_run_that_ends_after_a_rename_does_not_bring_the_old_name_back),
          WORLD_CASE(a_spectator_who_is_cut_off_as_the_race_ends_still_gets_its_results),
          WORLD_CASE(quick_play_from_the_results_does_not_show_them_again),
          WORLD_CASE(someone_who_was_away_for_one_round_of_a_series_flies_in_the_rest),
          WORLD_CASE(a_forgery_that_takes_a_reliable_messages_place_ends_the_connection_and_keeps_the_seat))
