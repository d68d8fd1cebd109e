#include <stdio.h>

#include "tests/scenario/world.h"

/* Two good pilots, some seconds into a race. The first is the one that things happen to. */
typedef struct {
    Client *subject;
    Client *witness;
} Pair;

static Pair fly_pair(World *world, ClientDef subject) {
    subject.skill = 90;
    Client *clients[] = {world_add(world, subject), world_add(world, (ClientDef){.skill = 90})};
    world_begin_private_race(world, clients, 2, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 10, clients[0]->state->run.score == 2);
    return (Pair){clients[0], clients[1]};
}

static ClientDef with_round_trip(int32_t milliseconds) {
    return (ClientDef){.faults = faults_symmetric(MILLISECONDS(milliseconds), 0, 0)};
}

static void assert_no_twin(World *world, Pair pair) {
    RUN_UNTIL(world, 2, client_count_seats(pair.witness, SEAT_PRESENT) == 2);
    assert_int_equal(pair.witness->state->seat_count, 2);
    assert_int_equal(world_stats(world).players, 2);
    assert_true(pair.subject->state->in_room);
    assert_int_equal(pair.subject->state->room.own_seat, 0);
}

static void finish_as_seen(World *world, Pair pair) {
    world_finish_race(world, &pair.subject, 1);
    RUN_UNTIL(world, 2, pair.subject->state->run.tick == client_standing(pair.subject)->ticks);
    assert_stored_as_seen(world, pair.subject);
}

static void assert_life_was_kept(World *world, Pair pair) {
    world_run(world, SECONDS(10));
    assert_int_equal(pair.subject->state->run.end, END_NONE);
    assert_int_equal(pair.subject->state->status, PLAY_ONLINE);
    assert_no_twin(world, pair);
    finish_as_seen(world, pair);
    assert_int_equal(pair.subject->state->stats.corrections, 0);
}

TEST(a_stall_within_the_grace_changes_nothing) {
    World *world = *state;
    const Pair pair = fly_pair(world, with_round_trip(60));
    client_cut_off(pair.subject, OUTAGE_BURST, true, true, MILLISECONDS(1800));
    assert_life_was_kept(world, pair);
    assert_int_equal(pair.subject->state->stats.disconnects, 0);
}

TEST(beyond_the_grace_the_servers_word_stands_and_the_player_is_told_why) {
    for (uint32_t variant = 0; variant < 4; variant++) {
        World *world = world_create(variant);
        const Pair pair = fly_pair(world, with_round_trip(100));
        const Tick cut_at = pair.subject->state->run.tick;
        client_cut_off(pair.subject, variant % 2 == 0 ? OUTAGE_BURST : OUTAGE_STALL, true, variant < 2, SECONDS(5));
        world_run(world, SECONDS(9));
        assert_int_equal(pair.subject->state->run.end, END_CRASHED);
        assert_between(pair.subject->state->run.tick, cut_at, cut_at + 2 * TICKS_PER_SECOND);
        assert_int_equal(pair.subject->state->stats.corrections, 1);
        assert_contains(pair.subject->notice.text, "stalled for more than 2 seconds");
        finish_as_seen(world, pair);
        world_destroy(world);
    }
}

TEST(a_correction_is_eased_in_and_not_jumped_to) {
    World *world = *state;
    const Pair pair = fly_pair(world, with_round_trip(60));
    client_cut_off(pair.subject, OUTAGE_BURST, true, true, MILLISECONDS(2900));
    RaceFrame frame;
    Pose last = {0};
    for (bool corrected = false; !corrected; world_step(world)) {
        play_race_frame(pair.subject->play, &frame);
        corrected = pair.subject->state->run.crashes > 0;
        last = corrected ? last : frame.own->pose;
    }
    const double true_x = (double)pair.subject->state->run.bird.x / WORLD_UNIT;
    assert_true(last.x - true_x > 3);
    assert_true(frame.own->pose.x - true_x > (last.x - true_x) / 2);
    world_run(world, MILLISECONDS(500));
    play_race_frame(pair.subject->play, &frame);
    assert_between(frame.own->pose.x - true_x, -0.01, 0.01);
}

TEST(a_client_that_never_confirms_tick_0_did_not_start) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){.skill = 90}), world_add(world, (ClientDef){.skill = 40})};
    world_begin_private_race(world, clients, 2, CLASSIC_SURVIVAL);
    client_cut_off(clients[0], OUTAGE_BURST, true, false, SECONDS(7));
    world_run(world, SECONDS(7));
    RUN_UNTIL(world, 200, clients[0]->state->has_results);
    assert_int_equal(client_standing(clients[0])->end, END_NO_START);
    assert_int_equal(client_standing(clients[0])->place, 0);
    assert_contains(clients[0]->notice.text, "in time for the start");
    assert_int_equal(world_query(world, "SELECT count(*) FROM runs"), 1);
}

/* The witness has a perfect link and clock, so its tick is the room's. */
static void assert_in_step(Pair pair) {
    assert_between(client_tick(pair.subject) - client_tick(pair.witness), -2.5, 2.5);
}

TEST(a_clock_one_percent_out_neither_drifts_nor_goes_back) {
    for (int32_t drift = -10; drift <= 10; drift += 20) {
        World *world = world_create(5);
        const Pair pair =
            fly_pair(world, (ClientDef){.drift_per_mille = drift,
                                        .faults = faults_symmetric(MILLISECONDS(200), MILLISECONDS(20), 5)});
        for (uint32_t frame = 0; frame < 60 * TICKS_PER_SECOND; frame++) {
            const double before = client_tick(pair.subject);
            world_step(world);
            assert_between(client_tick(pair.subject) - before, 0.96, 1.04);
            assert_in_step(pair);
        }
        finish_as_seen(world, pair);
        assert_int_equal(pair.subject->state->stats.corrections + pair.subject->state->stats.disconnects, 0);
        world_destroy(world);
    }
}

TEST(a_frame_hitch_of_three_seconds_is_no_disconnect_and_leaves_no_drift) {
    World *world = *state;
    const Pair pair = fly_pair(world, with_round_trip(100));
    pair.subject->frozen_until = world->now + SECONDS(3);
    world_run(world, SECONDS(4));
    assert_in_step(pair);
    finish_as_seen(world, pair);
    assert_int_equal(pair.subject->state->stats.disconnects, 0);
    assert_between(pair.subject->state->stats.round_trip, MILLISECONDS(100), MILLISECONDS(170));
}

TEST(a_hitch_of_the_server_costs_no_one_a_flap) {
    World *world = *state;
    const Pair pair = fly_pair(world, with_round_trip(100));
    world->server_frozen_until = world->now + MILLISECONDS(2800);
    world_run(world, SECONDS(4));
    assert_in_step(pair);
    assert_life_was_kept(world, pair);
    assert_int_equal(pair.subject->state->stats.disconnects, 0);
}

TEST(a_step_of_the_servers_wall_clock_changes_nothing) {
    World *world = *state;
    const Pair pair = fly_pair(world, with_round_trip(100));
    world->unix_offset += 86400;
    world_run(world, SECONDS(2));
    world->unix_offset -= INT64_C(2) * 86400;
    assert_life_was_kept(world, pair);
    assert_int_equal(pair.subject->state->stats.disconnects, 0);
}

TEST(a_new_address_keeps_the_seat_and_the_life) {
    for (int32_t round_trip = 0; round_trip <= 300; round_trip += 100) {
        World *world = world_create(6);
        const Pair pair = fly_pair(world, with_round_trip(round_trip));
        host_move(&pair.subject->host);
        assert_life_was_kept(world, pair);
        assert_int_equal(world_count(world, COUNT_RESUMES), 1);
        world_destroy(world);
    }
}

TEST(after_twenty_seconds_without_a_link_the_seat_is_still_there) {
    World *world = *state;
    const Pair pair = fly_pair(world, with_round_trip(100));
    client_cut_off(pair.subject, OUTAGE_BURST, true, true, SECONDS(20));
    world_run(world, SECONDS(19));
    assert_int_equal(pair.subject->state->status, PLAY_RECONNECTING);
    assert_int_equal(pair.witness->state->seats[0].status, SEAT_AWAY);
    RUN_UNTIL(world, 7, pair.subject->state->status == PLAY_ONLINE);
    assert_no_twin(world, pair);
    finish_as_seen(world, pair);
    world_begin_race(world, (Client *[]){pair.subject, pair.witness}, 2);
}

TEST(results_and_the_receipt_that_were_missed_come_after_reconnecting) {
    World *world = *state;
    Client *client = world_add(world, (ClientDef){.skill = 90});
    world_begin_private_race(world, &client, 1, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 10, client->state->run.score == 1);
    client_cut_off(client, OUTAGE_BURST, true, true, SECONDS(20));
    finish_as_seen(world, (Pair){.subject = client});
    assert_int_equal(client->state->stats.runs_saved, 1);
}

TEST(a_restarted_game_takes_up_its_seat_and_its_life) {
    World *world = *state;
    const Pair pair = fly_pair(world, with_round_trip(20));
    RUN_UNTIL(world, 1, pair.subject->state->run.bird.arc_age == 5);
    client_restart_after_crash(world, pair.subject);
    play_create_room(pair.subject->play, CLASSIC_SURVIVAL); /* as `flaprace --create` would, run again */
    assert_life_was_kept(world, pair);
}

TEST(a_game_that_left_quick_play_without_a_word_can_make_a_room_at_once) {
    World *world = *state;
    Client *client = world_add(world, (ClientDef){0});
    play_quick(client->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 1, client->state->in_room);
    client_restart_after_crash(world, client);
    play_create_room(client->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 2, client->state->in_room);
    assert_false(client->state->room.is_public);
}

static Socket *open_on_one_port(Network *network, Address address, size_t buffer_bytes, Error *error) {
    (void)address;
    return memory_network_host(NULL, IP_ANY).network.open(network, (Address){IP_ANY, 9000}, buffer_bytes, error);
}

TEST(a_game_that_comes_back_on_the_port_that_it_vanished_from_is_not_kept_waiting) {
    World *world = *state;
    Client *client = world_add(world, (ClientDef){0});
    client->host.network.open = open_on_one_port;
    play_create_room(client->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 1, client->state->in_room);
    client_restart_after_crash(world, client);
    RUN_UNTIL(world, 3, client->state->in_room);
}

TEST(a_seat_is_given_up_after_a_minute_away) {
    World *world = *state;
    const Pair pair = fly_pair(world, with_round_trip(20));
    client_cut_off(pair.subject, OUTAGE_BURST, true, true, SECONDS(90));
    RUN_UNTIL(world, 80, world_stats(world).players == 1);
    RUN_UNTIL(world, 25, pair.subject->state->status == PLAY_ONLINE);
    assert_false(pair.subject->state->in_room);
    assert_contains(pair.subject->notice.text, "lost your seat");
}

TEST(the_same_key_from_elsewhere_takes_the_seat_and_the_first_stays_out) {
    World *world = *state;
    const Pair pair = fly_pair(world, with_round_trip(20));
    Client *second = world_add(world, (ClientDef){0});
    client_quit(second);
    second->def.identity = pair.subject->def.identity;
    client_start(world, second);
    world_run(world, SECONDS(20));
    assert_int_equal(pair.subject->state->status, PLAY_FAILED);
    assert_contains(pair.subject->state->problem, "somewhere else");
    assert_no_twin(world, (Pair){second, pair.witness});
}

TEST(a_background_connection_that_is_wanted_before_its_refusal_comes_still_takes_the_seat) {
    World *world = *state;
    const Pair pair = fly_pair(world, with_round_trip(20));
    Client *second = world_add(world, (ClientDef){.faults = faults_symmetric(MILLISECONDS(200), 0, 0)});
    client_quit(second);
    second->def.identity = pair.subject->def.identity;
    client_start(world, second);
    play_set_background(second->play, true);
    RUN_UNTIL(world, 3, world_refusals(world, REFUSAL_REPLACED) > 0);
    assert_int_equal(pair.subject->state->status, PLAY_ONLINE);
    play_set_background(second->play, false);
    RUN_UNTIL(world, 3, second->state->in_room);
}

TEST(a_server_that_stops_says_so_and_keeps_the_runs_so_far) {
    World *world = *state;
    const Pair pair = fly_pair(world, with_round_trip(20));
    const Tick scored_at = pair.subject->state->run.tick;
    RUN_UNTIL(world, 1, pair.subject->state->acknowledged_tick >= scored_at);
    world_stop_server(world);
    RUN_UNTIL(world, 1, pair.subject->state->status == PLAY_RECONNECTING);
    assert_contains(pair.subject->state->problem, "shut down");
    assert_false(pair.subject->state->in_room);
    const Run stored = world_stored_run(world, pair.subject);
    assert_int_equal(stored.end, END_CLOSED);
    assert_int_equal(stored.score, 2);
}

static uint64_t bytes_sent_in(World *world, const Client *client, Micros duration) {
    const uint64_t before = client->state->stats.bytes_up;
    world_run(world, duration);
    return client->state->stats.bytes_up - before;
}

TEST(after_a_crash_of_the_server_the_client_backs_off_and_comes_back) {
    World *world = *state;
    const Pair pair = fly_pair(world, with_round_trip(20));
    world_kill_server(world);
    const uint64_t at_first = bytes_sent_in(world, pair.subject, SECONDS(10));
    assert_int_equal(pair.subject->state->status, PLAY_RECONNECTING);
    assert_true(bytes_sent_in(world, pair.subject, SECONDS(30)) / 3 < at_first * 4 / 5);
    world_start_server(world);
    RUN_UNTIL(world, 6, pair.subject->state->status == PLAY_ONLINE);
    assert_contains(pair.subject->notice.text, "restarted");
    assert_false(pair.subject->state->has_race);
    RUN_UNTIL(world, 1, pair.subject->state->in_room);
    play_quick(pair.subject->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 5, pair.subject->state->entered);
}

TEST(a_server_that_never_returns_is_given_up_on) {
    World *world = *state;
    const Pair pair = fly_pair(world, with_round_trip(20));
    world_kill_server(world);
    RUN_UNTIL(world, 125, pair.subject->state->status == PLAY_FAILED);
    assert_contains(pair.subject->state->problem, "Gave up on the server at 192.0.2.1:4757");
}

TEST(a_changed_server_key_stops_the_client_until_the_player_chooses) {
    World *world = *state;
    Client *client = world_add(world, (ClientDef){.remembers_keys = true});
    RUN_UNTIL(world, 1, client->state->status == PLAY_ONLINE);
    world_stop_server(world);
    REQUIRE(remove(world_path(world, "server.key").text) == 0);
    world_start_server(world);
    world_run(world, SECONDS(30));
    assert_int_equal(client->state->status, PLAY_KEY_CHANGED);
    assert_contains(client->state->problem, "has changed");
    assert_int_equal(world_stats(world).players, 0); /* the stranger never learned who was calling */
    play_trust_server(client->play);
    RUN_UNTIL(world, 1, client->state->status == PLAY_ONLINE);
    client_restart(world, client);
    RUN_UNTIL(world, 1, client->state->status == PLAY_ONLINE);
}

RUN_TESTS(WORLD_CASE(a_stall_within_the_grace_changes_nothing),
          CASE(beyond_the_grace_the_servers_word_stands_and_the_player_is_told_why),
          WORLD_CASE(a_correction_is_eased_in_and_not_jumped_to),
          WORLD_CASE(a_client_that_never_confirms_tick_0_did_not_start),
          CASE(a_clock_one_percent_out_neither_drifts_nor_goes_back),
          WORLD_CASE(a_frame_hitch_of_three_seconds_is_no_disconnect_and_leaves_no_drift),
          WORLD_CASE(a_hitch_of_the_server_costs_no_one_a_flap),
          WORLD_CASE(a_step_of_the_servers_wall_clock_changes_nothing), CASE(a_new_address_keeps_the_seat_and_the_life),
          WORLD_CASE(after_twenty_seconds_without_a_link_the_seat_is_still_there),
          WORLD_CASE(results_and_the_receipt_that_were_missed_come_after_reconnecting),
          WORLD_CASE(a_game_that_left_quick_play_without_a_word_can_make_a_room_at_once),
          WORLD_CASE(a_restarted_game_takes_up_its_seat_and_its_life),
          WORLD_CASE(a_game_that_comes_back_on_the_port_that_it_vanished_from_is_not_kept_waiting),
          WORLD_CASE(a_seat_is_given_up_after_a_minute_away),
          WORLD_CASE(the_same_key_from_elsewhere_takes_the_seat_and_the_first_stays_out),
          WORLD_CASE(a_background_connection_that_is_wanted_before_its_refusal_comes_still_takes_the_seat),
          WORLD_CASE(a_server_that_stops_says_so_and_keeps_the_runs_so_far),
          WORLD_CASE(after_a_crash_of_the_server_the_client_backs_off_and_comes_back),
          WORLD_CASE(a_server_that_never_returns_is_given_up_on),
          WORLD_CASE(a_changed_server_key_stops_the_client_until_the_player_chooses))
