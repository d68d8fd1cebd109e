/* A server with more work than time. The clock is virtual, so the tests say how long its ticks took. */
#include "tests/scenario/world.h"

/* Steps once, with the front worker busy for that share of the tick. */
static void step_busy(World *world, Micros percent) {
    world_step(world);
    shard_note_work(server_borrow(world->server)->each[0], SECONDS(percent) / 100 / TICKS_PER_SECOND);
    server_return(world->server);
}

static void run_busy(World *world, Micros percent, int32_t seconds) {
    for (int32_t tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        step_busy(world, percent);
    }
}

static uint64_t snapshots_in_a_second(World *world, const Client *client, Micros percent) {
    const uint64_t before = client->state->stats.racing_snapshots;
    run_busy(world, percent, 1);
    return client->state->stats.racing_snapshots - before;
}

static void fly_two(World *world, Client **pair, Faults faults) {
    pair[0] = world_add(world, (ClientDef){.skill = 100, .faults = faults});
    pair[1] = world_add(world, (ClientDef){.skill = 100});
    world_begin_private_race(world, pair, 2, CLASSIC_SURVIVAL);
}

static void assert_results_unchanged(World *world, Client **pair) {
    world_finish_race(world, pair, 2);
    for (size_t i = 0; i < 2; i++) {
        assert_stored_as_seen(world, pair[i]);
        assert_int_equal(pair[i]->state->stats.corrections, 0);
    }
}

TEST(it_halves_the_snapshots_then_refuses_newcomers_then_recovers_and_no_result_changes) {
    World *world = *state;
    Client *pair[2];
    fly_two(world, pair, bad_link());
    run_busy(world, 85, 4);
    assert_int_equal(snapshots_in_a_second(world, pair[1], 85), 10);

    while (world_stats(world).overload_level == OVERLOAD_NONE) {
        step_busy(world, 100);
        REQUIRE(!pair[1]->state->has_results);
    }
    const Client *early = world_add(world, (ClientDef){0});
    assert_int_equal(snapshots_in_a_second(world, pair[1], 100), 5);
    assert_int_equal(early->state->status, PLAY_ONLINE);

    run_busy(world, 100, 2);
    Client *late = world_add(world, (ClientDef){0});
    run_busy(world, 100, 1);
    assert_int_equal(late->state->dismissal, REFUSAL_OVERLOADED);
    assert_contains(late->state->problem, "too busy to take new players");

    run_busy(world, 65, 8);
    assert_int_equal(world_stats(world).overload_level, OVERLOAD_THINNING);
    client_restart(world, late);
    run_busy(world, 40, 7);
    assert_int_equal(late->state->status, PLAY_ONLINE);
    assert_int_equal(snapshots_in_a_second(world, pair[1], 40), 10);
    assert_results_unchanged(world, pair);
}

TEST(a_player_with_a_seat_gets_back_into_an_overloaded_server) {
    World *world = *state;
    Client *pair[2];
    fly_two(world, pair, (Faults){0});
    run_busy(world, 100, 6);
    assert_int_equal(world_stats(world).overload_level, OVERLOAD_REFUSING);
    client_restart_after_crash(world, pair[0]);
    run_busy(world, 100, 1);
    assert_true(pair[0]->state->in_room);
}

TEST(an_overloaded_front_passes_newcomers_to_a_worker_with_time) {
    World *world = *state;
    world->settings.workers = 2;
    world_start_server(world);
    run_busy(world, 100, 6);
    Client *client = world_add(world, (ClientDef){0});
    play_quick(client->play, CLASSIC_SURVIVAL);
    run_busy(world, 100, 1);
    assert_true(client->state->in_room);
    assert_int_equal(world_stats(world).worker_players[1], 1);
}

/* As when its socket's buffer overflows: what was sent in that time is gone, and the time is over twice the grace. */
TEST(input_that_a_stalled_server_never_heard_is_not_late) {
    World *world = *state;
    Client *pair[2];
    fly_two(world, pair, faults_symmetric(MILLISECONDS(300), 0, 0));
    world_run(world, SECONDS(6));
    world->server_frozen_until = world->now + SECONDS(5);
    client_cut_off(pair[0], OUTAGE_BURST, true, false, SECONDS(5));
    assert_results_unchanged(world, pair);
}

TEST(someone_who_left_during_a_stall_is_not_flown_on_into_a_crash) {
    World *world = *state;
    Client *pair[2];
    fly_two(world, pair, (Faults){0});
    world_run(world, SECONDS(6));
    world->server_frozen_until = world->now + SECONDS(6);
    world_run(world, SECONDS(1));
    const Tick left_at = pair[0]->state->run.tick;
    play_leave_room(pair[0]->play);
    world_run(world, SECONDS(6));
    const Run run = world_stored_run(world, pair[0]);
    assert_int_equal(run.end, END_LEFT);
    assert_int_equal(run.tick, left_at);
}

TEST(once_the_server_has_caught_up_the_grace_is_what_it_was) {
    World *world = *state;
    Client *pair[2];
    fly_two(world, pair, (Faults){0});
    world->server_frozen_until = world->now + SECONDS(2);
    world_run(world, SECONDS(11));
    client_cut_off(pair[0], OUTAGE_BURST, true, false, MILLISECONDS(3200));
    RUN_UNTIL(world, 8, pair[0]->state->stats.corrections > 0);
}

TEST(a_crowd_of_newcomers_is_let_in_over_several_ticks) {
    World *world = *state;
    for (uint32_t i = 0; i < 120; i++) {
        world_add(world, (ClientDef){0});
    }
    for (uint32_t tick = 0; tick < TICKS_PER_SECOND / 4; tick++) {
        const uint32_t before = world_stats(world).players;
        world_step(world);
        assert_between(world_stats(world).players - before, 0, 24);
    }
    assert_int_equal(world_stats(world).players, 120);
}

TEST(a_stall_too_long_to_excuse_calls_the_race_off_unranked_and_says_why) {
    World *world = *state;
    world->settings.game.rank_automatic = true;
    Client *pair[2];
    fly_two(world, pair, (Faults){0});
    world_run(world, SECONDS(8));
    world->server_frozen_until = world->now + SECONDS(15);
    client_cut_off(pair[0], OUTAGE_BURST, true, false, SECONDS(15));
    world_finish_race(world, pair, 2);
    for (size_t i = 0; i < 2; i++) {
        assert_contains(pair[i]->notice.text, "The server stalled for 15 seconds");
        assert_int_equal(pair[i]->state->stats.corrections, 0);
        assert_int_equal(client_standing(pair[i])->end, END_CLOSED);
        assert_false(pair[i]->state->receipt.ranked);
    }
    assert_int_equal(world_query(world, "SELECT sum(rated_races + wins) FROM players"), 0);
    assert_contains(captured_log_text(world->log), "did not run for 15.0 s");
    assert_contains(captured_log_text(world->log), "was called off");

    world_begin_race(world, pair, 2);
    assert_results_unchanged(world, pair);
    assert_true(pair[0]->state->receipt.ranked);
}

TEST(junk_does_not_stretch_the_grace) {
    World *world = *state;
    Client *pair[2];
    fly_two(world, pair, (Faults){0});
    world_run(world, SECONDS(4));
    MemoryHost stranger = memory_network_host(world->network, IPV4(203, 0, 113, 9));
    Error error;
    Socket *socket = stranger.network.open(&stranger.network, (Address){0}, 0, &error);
    REQUIRE(socket != NULL);
    const Datagram junk = {.address = {SERVER_IP, DEFAULT_PORT}, .size = 8};
    client_cut_off(pair[0], OUTAGE_BURST, true, false, SECONDS(5));
    for (uint32_t tick = 0; tick < 5 * TICKS_PER_SECOND; tick++) {
        for (uint32_t i = 0; i < 4100; i++) {
            socket->send(socket, &junk, world->now);
        }
        world_step(world);
    }
    socket->close(socket);
    assert_true(world_rejections(world, REJECTED_JUNK) > 1000000);
    world_finish_race(world, pair, 2);
    assert_int_equal(pair[0]->state->stats.corrections, 1);
    assert_int_equal(pair[1]->state->stats.corrections, 0);
}

RUN_TESTS(WORLD_CASE(it_halves_the_snapshots_then_refuses_newcomers_then_recovers_and_no_result_changes),
          WORLD_CASE(a_player_with_a_seat_gets_back_into_an_overloaded_server),
          WORLD_CASE(an_overloaded_front_passes_newcomers_to_a_worker_with_time),
          WORLD_CASE(input_that_a_stalled_server_never_heard_is_not_late),
          WORLD_CASE(someone_who_left_during_a_stall_is_not_flown_on_into_a_crash),
          WORLD_CASE(once_the_server_has_caught_up_the_grace_is_what_it_was),
          WORLD_CASE(a_crowd_of_newcomers_is_let_in_over_several_ticks),
          WORLD_CASE(a_stall_too_long_to_excuse_calls_the_race_off_unranked_and_says_why),
          WORLD_CASE(junk_does_not_stretch_the_grace))
