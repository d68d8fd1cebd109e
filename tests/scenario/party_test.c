/* A private room's formats, teams and pause, and what becomes of players who are absent. */
#include "client/play/auto_player.h"
#include "common/base/memory.h"
#include "common/model/party.h"
#include "common/sim/mode.h"
#include "tests/scenario/world.h"

static const SeriesInfo *series_of(const Client *client) {
    return &client->state->room.series;
}

static void gather(World *world, uint32_t count, RoomSettings settings) {
    for (uint32_t i = 0; i < count; i++) {
        world_add(world, (ClientDef){.in_person = true, .skill = 100});
    }
    world_gather(world, world->clients, count, settings);
}

/* Flies the round that is on or due. Each client lets go after so many pipes, so the earlier ones place higher. */
static void fly_round(World *world) {
    const Client *first = world->clients[0];
    RUN_UNTIL(world, 21, first->state->room.phase == PHASE_RACE);
    for (const Micros until = world->now + SECONDS(60); first->state->room.phase == PHASE_RACE; world_step(world)) {
        assert_true(world->now < until);
        for (uint32_t i = 0; i < world->client_count; i++) {
            Client *client = world->clients[i];
            client->in_person = client->state->run.score < 2 * (int32_t)(world->client_count - i);
        }
    }
    world_run(world, MILLISECONDS(200));
}

static void fly_first_round(World *world) {
    world_begin_race(world, world->clients, world->client_count);
    fly_round(world);
}

static void await_countdown(World *world, const Client *client) {
    const uint32_t race = client->state->room.next_race;
    RUN_UNTIL(world, 21, client->state->has_race && client->state->race == race);
}

/* Ends a lone player's race at once, by leaving it and coming back to a room that another keeps open. */
static void give_up(World *world, Client *client) {
    const RoomCode code = client->state->room.code;
    RUN_UNTIL(world, 5, client->state->run.tick > 30);
    play_leave_room(client->play);
    world_run(world, MILLISECONDS(300));
    play_join_room(client->play, code);
    RUN_UNTIL(world, 1, client->state->in_room && client->state->room.phase == PHASE_LOBBY);
}

/* The first client flies alone, and the second is the host and sits out. */
static Client *gather_one_flier(World *world, RoomSettings settings) {
    gather(world, 2, settings);
    play_choose(world->clients[0]->play, SEAT_CHOICE_SIT_OUT, 1);
    world_begin_race(world, &world->clients[1], 1);
    return world->clients[1];
}

TEST(a_playlist_is_flown_in_order_and_takes_no_practice) {
    World *world = *state;
    RoomSettings settings = {
        .format = FORMAT_PLAYLIST,
        .playlist_length = 3,
        .playlist = {{MODE_MAZE, RULES_CRUISE}, {MODE_SPRINT, RULES_WILD}, {MODE_FEAST, RULES_CLASSIC}}};
    Client *flier = gather_one_flier(world, settings);
    for (uint32_t round = 0; round < 3; round++) {
        assert_int_equal(flier->state->course.mode->id, settings.playlist[round].mode);
        assert_int_equal(flier->state->course.rules->id, settings.playlist[round].rules);
        give_up(world, flier);
        assert_memory_equal(&series_of(flier)->next, &settings.playlist[(round + 1) % 3], sizeof(RaceKind));
        if (round < 2) {
            await_countdown(world, flier);
        }
    }
    assert_true(series_of(flier)->flown == 3 && series_of(flier)->rounds == 3);
    settings.playlist[2].mode = MODE_PRACTICE;
    play_set_settings(world->clients[0]->play, settings);
    RUN_UNTIL(world, 1, world->clients[0]->refusal.reason == REFUSAL_SOLO_MODE);
}

TEST(a_shuffle_deals_every_mode_before_any_comes_again) {
    World *world = *state;
    Client *flier = gather_one_flier(world, (RoomSettings){.format = FORMAT_SHUFFLE, .rounds = MAX_ROUNDS});
    uint32_t left = 0;
    for (uint32_t mode = 0; mode < MODE_COUNT; mode++) {
        left |= party_mode_suits((ModeId)mode) ? 1U << mode : 0;
    }
    while (left != 0) {
        const uint32_t bit = 1U << series_of(flier)->next.mode;
        assert_int_equal(left & bit, bit);
        left &= ~bit;
        give_up(world, flier);
        await_countdown(world, flier);
    }
}

TEST(the_most_votes_choose_the_race_and_a_leavers_does_not_count) {
    World *world = *state;
    gather(world, 3, (RoomSettings){.format = FORMAT_VOTE, .rounds = 2});
    Client **clients = world->clients;
    const SeriesInfo before = *series_of(clients[0]);
    assert_int_equal(before.ballot_size, MAX_BALLOT);
    play_choose(clients[0]->play, SEAT_CHOICE_VOTE, 2);
    play_choose(clients[1]->play, SEAT_CHOICE_VOTE, 3);
    play_choose(clients[2]->play, SEAT_CHOICE_VOTE, 3);
    play_choose(clients[2]->play, SEAT_CHOICE_VOTE, MAX_BALLOT + 1);
    RUN_UNTIL(world, 1, series_of(clients[0])->next.mode == before.ballot[2].mode);
    play_leave_room(clients[2]->play);
    world_begin_race(world, clients, 2);
    assert_int_equal(clients[1]->state->course.mode->id, before.ballot[1].mode);
    assert_int_equal(clients[1]->state->course.rules->id, before.ballot[1].rules);
}

TEST(the_same_course_is_the_last_races_and_is_unranked) {
    World *world = *state;
    gather(world, 2, CLASSIC_SURVIVAL);
    const Client *host = world->clients[0];
    fly_first_round(world);
    const uint64_t seed = host->state->course.seed;
    play_set_settings(host->play, (RoomSettings){.format = FORMAT_SAME_COURSE});
    world_run(world, MILLISECONDS(200));
    fly_first_round(world);
    assert_int_equal(host->state->course.seed, seed);
    assert_true(host->state->has_receipt && !host->state->receipt.ranked);
    assert_int_equal(world_query(world, "SELECT max(rated_races) FROM players"), 1);
}

TEST(a_cup_drops_its_last_places_until_a_final_of_two_and_a_latecomer_watches) {
    World *world = *state;
    gather(world, 5, (RoomSettings){.format = FORMAT_KNOCKOUT});
    Client **clients = world->clients;
    fly_first_round(world);
    assert_int_equal(series_of(clients[0])->rounds, 3);
    assert_true(!client_seat(clients[2])->knocked_out && client_seat(clients[3])->knocked_out);
    const Client *late = world_add(world, (ClientDef){0});
    play_join_room(late->play, clients[0]->state->room.code);
    RUN_UNTIL(world, 1, late->state->in_room);
    play_set_ready(late->play, true);
    play_set_ready(clients[4]->play, true);
    for (uint32_t birds = 3; birds >= 2; birds--) {
        fly_round(world);
        assert_int_equal(late->state->results.count, birds);
        assert_false(late->state->entered || clients[4]->state->entered || client_seat(late)->sitting_out);
    }
    assert_false(series_is_live(series_of(late)));
    const uint32_t points[] = {3, 2, 1, 0, 0, 0};
    for (uint32_t i = 0; i < COUNT_OF(points); i++) {
        assert_int_equal(client_seat(clients[i])->points, points[i]);
    }
    world_begin_race(world, clients, 6);
}

TEST(birds_that_tie_for_last_in_a_cup_drop_out_together) {
    World *world = *state;
    gather(world, 4, (RoomSettings){.format = FORMAT_KNOCKOUT});
    Client **clients = world->clients;
    clients[2]->in_person = clients[3]->in_person = false;
    world_begin_race(world, clients, 4);
    RUN_UNTIL(world, 20, clients[0]->state->run.score > 0);
    clients[0]->in_person = clients[1]->in_person = false;
    RUN_UNTIL(world, 10, series_of(clients[0])->flown == 1);
    for (uint32_t i = 0; i < 4; i++) {
        assert_int_equal(client_seat(clients[i])->knocked_out, i >= 2);
    }
    assert_int_equal(series_of(clients[0])->rounds, 2);
}

TEST(a_cup_ends_when_all_who_are_left_in_it_have_gone) {
    World *world = *state;
    gather(world, 3, (RoomSettings){.format = FORMAT_KNOCKOUT});
    fly_first_round(world);
    play_leave_room(world->clients[0]->play);
    play_choose(world->clients[1]->play, SEAT_CHOICE_SIT_OUT, 1);
    RUN_UNTIL(world, 11, !series_is_live(series_of(world->clients[2])));
    world_begin_race(world, &world->clients[2], 1);
}

TEST(teams_are_even_stay_fixed_in_a_series_and_score_alike_whatever_their_size) {
    World *world = *state;
    gather(world, 3, (RoomSettings){.rounds = 2, .teams = 2});
    Client **clients = world->clients;
    assert_int_equal(client_seat(clients[0])->team + client_seat(clients[1])->team, 1 + 2);
    const uint32_t teams[] = {1, 2, 2};
    for (uint32_t i = 0; i < 3; i++) {
        play_choose(clients[i]->play, SEAT_CHOICE_TEAM, teams[i]);
        play_choose(clients[i]->play, SEAT_CHOICE_TEAM, 3);
    }
    fly_first_round(world);
    assert_int_equal(series_of(clients[0])->team_points[0], 2 * 4);
    assert_int_equal(series_of(clients[0])->team_points[1], 2 + 1);
    play_choose(clients[2]->play, SEAT_CHOICE_TEAM, 1);
    RUN_UNTIL(world, 1, clients[2]->refusal.reason == REFUSAL_OUT_OF_TURN);
    assert_int_equal(client_seat(clients[2])->team, 2);
}

TEST(a_paused_series_waits_for_its_host) {
    World *world = *state;
    gather(world, 2, (RoomSettings){.rounds = 3, .paused = true});
    Client **clients = world->clients;
    fly_first_round(world);
    play_set_ready(clients[1]->play, true);
    world_run(world, SECONDS(40));
    assert_int_equal(clients[1]->events[PLAY_EVENT_RACE], 1);
    play_set_settings(clients[0]->play, (RoomSettings){.rounds = 3});
    world_run(world, SECONDS(9));
    assert_true(clients[1]->events[PLAY_EVENT_RACE] == 1 && client_seat(clients[1])->ready);
    fly_round(world);
    assert_int_equal(series_of(clients[1])->flown, 2);
}

TEST(a_change_of_race_takes_ready_marks_away_even_one_that_is_on_its_way) {
    World *world = *state;
    gather(world, 3, CLASSIC_SURVIVAL);
    Client **clients = world->clients;
    play_set_ready(clients[1]->play, true);
    play_set_settings(clients[0]->play, (RoomSettings){.locked = true});
    world_run(world, SECONDS(1));
    assert_true(client_seat(clients[1])->ready);
    play_set_settings(clients[0]->play, CLASSIC(MODE_MAZE));
    clients[2]->frozen_until = world->now + MILLISECONDS(500);
    world_run(world, MILLISECONDS(400));
    play_set_ready(clients[2]->play, true);
    world_run(world, SECONDS(1));
    assert_false(client_seat(clients[1])->ready || client_seat(clients[2])->ready);
    world_begin_race(world, clients, 3);
}

TEST(an_idle_host_saves_no_zero_is_sat_out_hands_on_the_role_and_can_come_back) {
    World *world = *state;
    Client *host = world_add(world, (ClientDef){.manual = true});
    Client *guest = world_add(world, (ClientDef){.manual = true, .flaps_once = true});
    world_begin_private_race(world, world->clients, 2, (RoomSettings){.rounds = 6});
    RUN_UNTIL(world, 30, series_of(guest)->flown == 2);
    world_run(world, MILLISECONDS(200));
    assert_true(client_seat(host)->sitting_out && client_is_host(host));
    assert_int_equal(client_standing(host)->place, 0);
    RUN_UNTIL(world, 40, series_of(guest)->flown == 4);
    world_run(world, MILLISECONDS(200));
    assert_int_equal(guest->state->results.count, 1);
    assert_true(client_is_host(guest));
    assert_int_equal(host->state->stats.runs_saved, 1);
    assert_int_equal(world_query(world, "SELECT count(*) FROM runs"), 4 + 1);
    play_choose(host->play, SEAT_CHOICE_SIT_OUT, 0);
    RUN_UNTIL(world, 11, host->state->entered);
}

TEST(a_host_whose_connection_is_lost_hands_on_the_role_before_the_seat_goes) {
    World *world = *state;
    gather(world, 2, CLASSIC_SURVIVAL);
    const Client *guest = world->clients[1];
    client_kill(world->clients[0]);
    RUN_UNTIL(world, 32, client_is_host(guest));
    assert_int_equal(client_count_seats(guest, SEAT_AWAY), 1);
}

TEST(a_host_who_pauses_and_walks_away_hands_on_the_role) {
    World *world = *state;
    gather(world, 2, (RoomSettings){.paused = true});
    const Client *guest = world->clients[1];
    play_set_ready(guest->play, true);
    world_run(world, SECONDS(300));
    assert_false(client_is_host(guest));
    RUN_UNTIL(world, 20, client_is_host(guest) && guest->state->entered);
}

TEST(nobody_waits_twice_for_a_friend_who_let_a_race_go_by) {
    World *world = *state;
    gather(world, 2, CLASSIC_SURVIVAL);
    Client *host = world->clients[0];
    world_begin_race(world, &host, 1);
    fly_round(world);
    assert_true(client_seat(world->clients[1])->sitting_out);
    world_run(world, SECONDS(15));
    play_set_ready(host->play, true);
    RUN_UNTIL(world, 1, host->state->room.phase == PHASE_RACE);
}

TEST(a_leaver_stays_on_the_table_until_the_next_series) {
    World *world = *state;
    gather(world, 2, (RoomSettings){.rounds = 2});
    Client *host = world->clients[0];
    fly_first_round(world);
    play_leave_room(world->clients[1]->play);
    fly_round(world);
    assert_int_equal(host->state->seats[1].status, SEAT_LEFT);
    assert_int_equal(host->state->seats[1].points, 1);
    world_begin_race(world, &host, 1);
    RUN_UNTIL(world, 1, host->state->seats[1].status == SEAT_EMPTY);
}

TEST(one_who_quits_and_comes_back_within_the_race_is_told_that_their_run_is_saved) {
    World *world = *state;
    gather(world, 2, (RoomSettings){0});
    Client *guest = world->clients[1];
    world_begin_race(world, world->clients, 2);
    RUN_UNTIL(world, 10, guest->state->run.score > 0);
    client_quit(guest);
    world_run(world, SECONDS(1));
    client_start(world, guest);
    play_join_room(guest->play, world->clients[0]->state->room.code);
    RUN_UNTIL(world, 1, guest->state->has_receipt);
    assert_int_equal(guest->state->receipt.run, world_query(world, "SELECT max(id) FROM runs"));
    assert_int_equal(world_query(world, "SELECT count(*) FROM runs"), 1);
    assert_int_equal(server_store(world->server).health->runs_saved, 1);
}

TEST(one_who_is_kicked_after_their_run_does_not_come_back_onto_the_table) {
    World *world = *state;
    Client *host = world_add(world, (ClientDef){.in_person = true, .skill = 100});
    const Client *guest = world_add(world, (ClientDef){.manual = true, .flaps_once = true});
    world_begin_private_race(world, world->clients, 2, (RoomSettings){.rounds = 2});
    RUN_UNTIL(world, 10, guest->state->has_receipt);
    play_kick(host->play, 1);
    RUN_UNTIL(world, 1, guest->refusal.reason == REFUSAL_KICKED);
    fly_round(world);
    assert_int_equal(series_of(host)->flown, 1);
    assert_int_equal(host->state->seats[1].status, SEAT_EMPTY);
}

TEST(a_race_in_which_nobody_scores_has_no_winner) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){.manual = true, .flaps_once = true}),
                         world_add(world, (ClientDef){.manual = true})};
    world_begin_private_race(world, clients, 2, (RoomSettings){.rounds = 2});
    world_finish_race(world, clients, 2);
    assert_int_equal(client_standing(clients[0])->place, 2);
    assert_int_equal(client_seat(clients[0])->points, 0);
    RUN_UNTIL(world, 1, world_query(world, "SELECT sum(races) FROM players") == 2);
    assert_int_equal(world_query(world, "SELECT sum(wins) FROM players"), 0);
}

TEST(autopilots_get_through_every_format_by_themselves) {
    for (uint32_t format = 0; format < FORMAT_COUNT; format++) {
        World *world = world_create(format);
        const RoomSettings settings = {.format = (FormatId)format,
                                       .rounds = 2,
                                       .teams = 2,
                                       .paused = true,
                                       .playlist_length = 2,
                                       .playlist = {{.rules = RULES_WILD}}};
        AutoPlayer players[3] = {{0}};
        for (uint32_t i = 0; i < COUNT_OF(players); i++) {
            world_add(world, (ClientDef){.skill = 50});
        }
        world_gather(world, world->clients, COUNT_OF(players), CLASSIC(MODE_MAZE));
        play_set_ready(world->clients[1]->play, true);
        play_set_settings(world->clients[0]->play, settings);
        const SeriesInfo *series = series_of(world->clients[0]);
        while (series->flown == 0 || series_is_live(series)) {
            assert_true(world->now < SECONDS(1500));
            world_step(world);
            for (uint32_t i = 0; i < COUNT_OF(players); i++) {
                auto_player_update(&players[i], world->clients[i]->play, world->now);
            }
        }
        assert_true(series->flown >= 2);
        assert_true(world->clients[1]->state->stats.races_finished >= 1);
        world_destroy(world);
    }
}

RUN_TESTS(WORLD_CASE(a_host_who_pauses_and_walks_away_hands_on_the_role),
          WORLD_CASE(a_playlist_is_flown_in_order_and_takes_no_practice),
          WORLD_CASE(a_shuffle_deals_every_mode_before_any_comes_again),
          WORLD_CASE(the_most_votes_choose_the_race_and_a_leavers_does_not_count),
          WORLD_CASE(the_same_course_is_the_last_races_and_is_unranked),
          WORLD_CASE(a_cup_drops_its_last_places_until_a_final_of_two_and_a_latecomer_watches),
          WORLD_CASE(birds_that_tie_for_last_in_a_cup_drop_out_together),
          WORLD_CASE(a_cup_ends_when_all_who_are_left_in_it_have_gone),
          WORLD_CASE(teams_are_even_stay_fixed_in_a_series_and_score_alike_whatever_their_size),
          WORLD_CASE(a_paused_series_waits_for_its_host),
          WORLD_CASE(a_change_of_race_takes_ready_marks_away_even_one_that_is_on_its_way),
          WORLD_CASE(an_idle_host_saves_no_zero_is_sat_out_hands_on_the_role_and_can_come_back),
          WORLD_CASE(a_host_whose_connection_is_lost_hands_on_the_role_before_the_seat_goes),
          WORLD_CASE(nobody_waits_twice_for_a_friend_who_let_a_race_go_by),
          WORLD_CASE(a_leaver_stays_on_the_table_until_the_next_series),
          WORLD_CASE(one_who_quits_and_comes_back_within_the_race_is_told_that_their_run_is_saved),
          WORLD_CASE(one_who_is_kicked_after_their_run_does_not_come_back_onto_the_table),
          WORLD_CASE(a_race_in_which_nobody_scores_has_no_winner),
          CASE(autopilots_get_through_every_format_by_themselves))
