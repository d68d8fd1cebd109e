#include <string.h>

#include "common/model/room_code.h"
#include "tests/scenario/world.h"

static void assert_same_results(const Client *a, const Client *b) {
    const Results *left = &a->state->results;
    const Results *right = &b->state->results;
    assert_int_equal(left->race, right->race);
    assert_int_equal(left->setup.seed, right->setup.seed);
    assert_int_equal(left->count, right->count);
    for (uint32_t i = 0; i < left->count; i++) {
        assert_int_equal(left->standings[i].player, right->standings[i].player);
        assert_int_equal(left->standings[i].place, right->standings[i].place);
        assert_int_equal(left->standings[i].ticks, right->standings[i].ticks);
    }
}

TEST(friends_race_the_same_pipes_and_agree_on_the_standings) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){.skill = 70}), world_add(world, (ClientDef){.manual = true}),
                         world_add(world, (ClientDef){.manual = true})};
    world_begin_private_race(world, clients, 3, CLASSIC_SURVIVAL);
    world_finish_race(world, clients, 3);
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(clients[i]->state->course.seed, clients[0]->state->course.seed);
        assert_same_results(clients[0], clients[i]);
        assert_stored_as_seen(world, clients[i]);
        assert_int_equal(clients[i]->events[PLAY_EVENT_COUNT], 4);
    }
    assert_int_equal(client_standing(clients[0])->place, 1);
    /* Neither flapped, so they fell on the same tick. */
    assert_int_equal(client_standing(clients[1])->place, 2);
    assert_int_equal(client_standing(clients[2])->place, 2);
    assert_int_equal(world_query(world, "SELECT count(*) FROM runs"), 3);
}

TEST(a_rematch_needs_new_ready_marks_and_has_new_pipes) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){0}), world_add(world, (ClientDef){0})};
    world_begin_private_race(world, clients, 2, CLASSIC_SURVIVAL);
    world_finish_race(world, clients, 2);
    const uint64_t first_seed = clients[0]->state->course.seed;
    world_run(world, SECONDS(60));
    assert_int_equal(clients[0]->events[PLAY_EVENT_RACE], 1);
    assert_false(clients[0]->state->seats[1].ready);
    world_begin_race(world, clients, 2);
    assert_false(clients[0]->state->has_results);
    assert_int_not_equal(clients[0]->state->course.seed, first_seed);
    world_finish_race(world, clients, 2);
    assert_int_equal(clients[1]->state->stats.runs_saved, 2);
}

TEST(a_code_works_in_any_letter_case_and_has_no_look_alikes) {
    World *world = *state;
    Client *host = world_add(world, (ClientDef){0});
    Client *guest = world_add(world, (ClientDef){0});
    world_gather(world, &host, 1, CLASSIC_SURVIVAL);
    RoomCode code = host->state->room.code;
    assert_int_equal(strspn(code.text, ROOM_CODE_ALPHABET), ROOM_CODE_LENGTH);
    assert_null(strpbrk(ROOM_CODE_ALPHABET, "0OQ1IL5S8BZU6"));
    for (size_t i = 0; i < ROOM_CODE_LENGTH; i++) {
        code.text[i] = (char)(code.text[i] | 0x20);
    }
    play_join_room(guest->play, code);
    RUN_UNTIL(world, 2, guest->state->in_room);
    assert_string_equal(guest->state->room.code.text, host->state->room.code.text);
}

TEST(a_wrong_code_a_full_room_and_a_full_server_are_each_named) {
    World *world = *state;
    world->settings.game.room_size = 1;
    world->settings.game.max_players = 2;
    Client *host = world_add(world, (ClientDef){0});
    Client *guest = world_add(world, (ClientDef){0});
    world_gather(world, &host, 1, CLASSIC_SURVIVAL);
    play_join_room(guest->play, (RoomCode){"AAAAAA"});
    RUN_UNTIL(world, 2, !guest->state->joining);
    assert_contains(guest->refusal.text, "no room with the code AAAAAA");
    play_join_room(guest->play, host->state->room.code);
    RUN_UNTIL(world, 2, !guest->state->joining);
    assert_int_equal(guest->refusal.reason, REFUSAL_ROOM_FULL);
    const Client *third = world_add(world, (ClientDef){0});
    RUN_UNTIL(world, 2, third->state->status == PLAY_FAILED);
    assert_contains(third->state->problem, "server is full");
}

TEST(the_host_picks_the_rules_and_hands_the_room_on) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){0}), world_add(world, (ClientDef){0})};
    world_gather(world, clients, 2, CLASSIC_SURVIVAL);
    play_set_settings(clients[0]->play, (RoomSettings){.mode = MODE_SURVIVAL, .rules = RULES_CRUISE});
    RUN_UNTIL(world, 1, clients[1]->state->room.settings.rules == RULES_CRUISE);
    world_begin_race(world, clients, 2);
    assert_int_equal(clients[1]->state->course.rules->id, RULES_CRUISE);
    client_quit(clients[0]);
    RUN_UNTIL(world, 1, clients[1]->state->room.host_seat == clients[1]->state->room.own_seat);
    client_quit(clients[1]);
    RUN_UNTIL(world, 1, world_stats(world).rooms == 0 && world_stats(world).players == 0);
}

TEST(a_lone_player_is_flying_among_marked_bots_within_five_seconds) {
    World *world = *state;
    Client *client = world_add(world, (ClientDef){.faults = faults_symmetric(MILLISECONDS(100), 0, 0)});
    play_quick(client->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 5, client->state->entered && client->state->run.tick > 0);
    RUN_UNTIL(world, 60, client->state->run.end != END_NONE);
    /* The bots are better, and nobody waits for them. */
    RUN_UNTIL(world, 4, client->state->has_results);
    const Results *results = &client->state->results;
    assert_int_equal(results->count, world->settings.game.quick_birds);
    for (uint32_t i = 0; i < results->count; i++) {
        assert_int_equal(results->standings[i].bot, results->standings[i].player != client->state->player);
    }
    assert_true(results->standings[0].ticks > client->state->run.tick + 5 * TICKS_PER_SECOND);
    assert_int_equal(world_query(world, "SELECT count(*) FROM runs"), 1);
}

TEST(quick_play_puts_people_together_and_keeps_them_together) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){0}), world_add(world, (ClientDef){0})};
    Client *other = world_add(world, (ClientDef){0});
    play_quick(other->play, (RoomSettings){.mode = MODE_SURVIVAL, .rules = RULES_CRUISE});
    for (uint32_t round = 0; round < 2; round++) {
        play_quick(clients[0]->play, CLASSIC_SURVIVAL);
        world_run(world, round == 0 ? MILLISECONDS(400) : SECONDS(3));
        play_quick(clients[1]->play, CLASSIC_SURVIVAL);
        world_finish_race(world, clients, 2);
        assert_same_results(clients[0], clients[1]);
        assert_int_equal(clients[0]->state->results.count, world->settings.game.quick_birds);
    }
    assert_int_not_equal(other->state->room.serial, clients[0]->state->room.serial);
}

TEST(an_idle_player_watches_and_holds_no_one_up) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){0}), world_add(world, (ClientDef){.skill = 50})};
    world_gather(world, clients, 2, CLASSIC_SURVIVAL);
    play_set_ready(clients[1]->play, true);
    RUN_UNTIL(world, 1, clients[0]->state->starts_at != 0);
    RUN_UNTIL(world, 21, clients[0]->state->has_race && clients[1]->state->entered);
    assert_false(clients[0]->state->entered);
    RUN_UNTIL(world, 200, clients[0]->state->has_results);
    assert_int_equal(clients[0]->state->results.count, 1);
}

TEST(leaving_mid_race_ends_the_run_there_and_it_is_kept) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){.skill = 70}),
                         world_add(world, (ClientDef){.name = "Goer", .skill = 100})};
    world_begin_private_race(world, clients, 2, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 10, clients[1]->state->run.score == 2);
    world_run(world, MILLISECONDS(200));
    play_leave_room(clients[1]->play);
    world_finish_race(world, clients, 1);
    const Standing *last = &clients[0]->state->results.standings[1];
    assert_string_equal(last->avatar.name, "Goer");
    assert_int_equal(last->end, END_LEFT);
    assert_int_equal(world_stored_run(world, clients[1]).score, 2);
    assert_int_equal(clients[1]->state->stats.runs_saved, 1);
    assert_false(clients[1]->state->has_race);
}

TEST(scores_are_on_the_board_after_a_restart_and_autopilots_only_if_allowed) {
    World *world = *state;
    world->settings.game.rank_automatic = false;
    Client *clients[] = {world_add(world, (ClientDef){.name = "Person", .manual = true}),
                         world_add(world, (ClientDef){.skill = 30})};
    world_begin_private_race(world, clients, 2, CLASSIC_SURVIVAL);
    world_finish_race(world, clients, 2);
    assert_true(clients[0]->state->receipt.ranked);
    assert_false(clients[1]->state->receipt.ranked);
    world_stop_server(world);
    world_start_server(world);
    const Client *reader = world_add(world, (ClientDef){0});
    play_request_board(reader->play, (BoardQuery){.mode = MODE_SURVIVAL, .rules = RULES_CLASSIC});
    RUN_UNTIL(world, 2, reader->state->has_board);
    assert_int_equal(reader->state->board.row_count, 1);
    assert_string_equal(reader->state->board.rows[0].name, "Person");
}

TEST(a_press_shows_in_the_very_next_frame_however_slow_the_link) {
    World *world = *state;
    Client *client = world_add(world, (ClientDef){.manual = true, .faults = faults_symmetric(MILLISECONDS(300), 0, 0)});
    world_begin_private_race(world, &client, 1, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 5, client->state->run.tick == 10);
    play_press(client->play, PRESS_FLAP, client->now);
    client->now += MILLISECONDS(4);
    play_update(client->play, client->now);
    RaceFrame frame;
    play_race_frame(client->play, &frame);
    assert_int_equal(frame.own->pose.arc, ARC_FLAP);
    assert_true(frame.own->pose.y > 0);
}

TEST(a_locked_room_lets_no_one_new_in_but_keeps_the_seats_it_has) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){0}), world_add(world, (ClientDef){0})};
    Client *late = world_add(world, (ClientDef){0});
    world_gather(world, clients, 2, CLASSIC_SURVIVAL);
    play_set_settings(clients[0]->play, (RoomSettings){.locked = true});
    RUN_UNTIL(world, 1, clients[1]->state->room.settings.locked);
    play_join_room(late->play, clients[0]->state->room.code);
    RUN_UNTIL(world, 1, late->refusal.reason == REFUSAL_ROOM_LOCKED);
    client_restart_after_crash(world, clients[1]);
    play_join_room(clients[1]->play, clients[0]->state->room.code);
    RUN_UNTIL(world, 1, clients[1]->state->in_room);
    play_set_settings(clients[0]->play, CLASSIC_SURVIVAL);
    world_run(world, MILLISECONDS(100));
    play_join_room(late->play, clients[0]->state->room.code);
    RUN_UNTIL(world, 1, late->state->in_room);
}

TEST(a_kicked_player_is_told_and_stays_out_and_only_the_host_can_kick) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){.skill = 90}), world_add(world, (ClientDef){.skill = 90})};
    world_begin_private_race(world, clients, 2, CLASSIC_SURVIVAL);
    play_kick(clients[1]->play, 0);
    RUN_UNTIL(world, 1, clients[1]->refusal.reason == REFUSAL_NOT_HOST);
    play_kick(clients[0]->play, 1);
    RUN_UNTIL(world, 1, !clients[1]->state->in_room);
    assert_contains(clients[1]->refusal.text, "removed you");
    client_restart(world, clients[1]);
    play_join_room(clients[1]->play, clients[0]->state->room.code);
    RUN_UNTIL(world, 1, !clients[1]->state->joining);
    assert_false(clients[1]->state->in_room);
    assert_int_equal(world_refusals(world, REFUSAL_KICKED), 2);
}

TEST(emotes_reach_the_room_alone_and_cannot_flood_it) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){0}), world_add(world, (ClientDef){0})};
    Client *outsider = world_add(world, (ClientDef){0});
    world_gather(world, clients, 2, CLASSIC_SURVIVAL);
    world_gather(world, &outsider, 1, CLASSIC_SURVIVAL);
    for (uint32_t i = 0; i < 20; i++) {
        play_emote(clients[1]->play, EMOTE_LAUGH);
    }
    world_run(world, SECONDS(1));
    assert_int_equal(clients[0]->events[PLAY_EVENT_EMOTE], 4);
    assert_int_equal(clients[1]->events[PLAY_EVENT_EMOTE], 4);
    assert_int_equal(outsider->events[PLAY_EVENT_EMOTE], 0);
}

TEST(a_server_does_not_offer_practice) {
    World *world = *state;
    Client *client = world_add(world, (ClientDef){0});
    play_quick(client->play, (RoomSettings){.mode = MODE_PRACTICE});
    RUN_UNTIL(world, 1, client->refusal.reason == REFUSAL_SOLO_MODE);
}

RUN_TESTS(WORLD_CASE(a_locked_room_lets_no_one_new_in_but_keeps_the_seats_it_has),
          WORLD_CASE(a_kicked_player_is_told_and_stays_out_and_only_the_host_can_kick),
          WORLD_CASE(emotes_reach_the_room_alone_and_cannot_flood_it), WORLD_CASE(a_server_does_not_offer_practice),
          WORLD_CASE(friends_race_the_same_pipes_and_agree_on_the_standings),
          WORLD_CASE(a_rematch_needs_new_ready_marks_and_has_new_pipes),
          WORLD_CASE(a_code_works_in_any_letter_case_and_has_no_look_alikes),
          WORLD_CASE(a_wrong_code_a_full_room_and_a_full_server_are_each_named),
          WORLD_CASE(the_host_picks_the_rules_and_hands_the_room_on),
          WORLD_CASE(a_lone_player_is_flying_among_marked_bots_within_five_seconds),
          WORLD_CASE(quick_play_puts_people_together_and_keeps_them_together),
          WORLD_CASE(an_idle_player_watches_and_holds_no_one_up),
          WORLD_CASE(leaving_mid_race_ends_the_run_there_and_it_is_kept),
          WORLD_CASE(scores_are_on_the_board_after_a_restart_and_autopilots_only_if_allowed),
          WORLD_CASE(a_press_shows_in_the_very_next_frame_however_slow_the_link))
