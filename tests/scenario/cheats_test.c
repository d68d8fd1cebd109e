/* Clients that have a sound connection, and lie over it. */
#include "common/sim/autopilot.h"
#include "common/sim/mode.h"
#include "tests/scenario/honest_room.h"

enum {
    GRACE = 2 * TICKS_PER_SECOND,
};

static Rogue *start_alone(World *world) {
    honest_room_start(world);
    Rogue *rogue = rogue_connect(world, ROGUE_IP);
    assert_true(rogue_join(rogue, NULL));
    rogue_start_race(rogue);
    return rogue;
}

static void finish(World *world, Rogue *rogue) {
    rogue_destroy(rogue);
    honest_room_check(world);
}

TEST(input_for_the_future_is_refused) {
    World *world = *state;
    Rogue *rogue = start_alone(world);
    rogue_send_flight(rogue, rogue->snapshot.room.input.race, 600, 5);
    rogue_run(rogue, MILLISECONDS(500));
    assert_int_equal(rogue->snapshot.own.tick, 0);
    assert_int_equal(world_count(world, COUNT_INPUT_TOO_EARLY), 1);
    finish(world, rogue);
}

TEST(a_flap_cannot_be_added_to_ticks_that_are_final) {
    World *world = *state;
    Rogue *rogue = start_alone(world);
    rogue_send_flight(rogue, rogue->snapshot.room.input.race, 30, -1);
    ROGUE_UNTIL(rogue, 1, rogue->snapshot.own.tick == 30);
    const uint32_t hash = rogue->snapshot.own.hash;
    rogue_send_flight(rogue, rogue->snapshot.room.input.race, 30, 10);
    rogue_run(rogue, MILLISECONDS(200));
    assert_int_equal(rogue->snapshot.own.hash, hash);
    assert_int_equal(rogue->snapshot.room.input.spans[0].count, 0);
    assert_int_equal(world_count(world, COUNT_INPUT_TOO_LATE), 1);
    finish(world, rogue);
}

TEST(input_for_another_race_moves_no_bird) {
    World *world = *state;
    Rogue *rogue = start_alone(world);
    const Client *victim = world->clients[0];
    rogue_send_flight(rogue, victim->state->race, victim->state->run.tick + 20, victim->state->run.tick + 10);
    rogue_send_flight(rogue, rogue->snapshot.room.input.race + 1, 10, 5);
    rogue_run(rogue, MILLISECONDS(500));
    assert_int_equal(rogue->snapshot.own.tick, 0);
    assert_int_equal(world_count(world, COUNT_INPUT_OTHER_RACE), 2);
    finish(world, rogue);
}

/* Input names no player, so the nearest to flying for another is to send some from a seat that has no bird. */
TEST(a_spectator_cannot_fly_for_the_players_or_see_ahead_of_the_clock) {
    World *world = *state;
    honest_room_start(world);
    const Client *victim = world->clients[0];
    Rogue *rogue = rogue_connect(world, ROGUE_IP);
    assert_true(rogue_join(rogue, &victim->state->room.code));
    for (uint32_t i = 0; i < 20; i++) {
        rogue_send_flight(rogue, victim->state->race, victim->state->run.tick + 20, victim->state->run.tick + 10);
        rogue_run(rogue, MILLISECONDS(50));
    }
    assert_int_equal(world_count(world, COUNT_INPUT_NO_BIRD), 20);
    rogue_send(rogue,
               &(Message){.type = MESSAGE_LOG_REQUEST, .log_request = {.race = victim->state->race, .count = 1}});
    ROGUE_UNTIL(rogue, 1, rogue->heard[MESSAGE_LOG] == 1);
    assert_between(rogue->log.spans[0].through, 1, victim->state->run.tick + 1);
    finish(world, rogue);
}

/* Flies well, on a clock that runs at `percent` of the room's. Returns the most that the server let it lag. */
static Tick fly_at_pace(Rogue *rogue, int32_t percent) {
    Course course;
    REQUIRE(course_init(&course, rogue->snapshot.own.setup));
    Run run = run_start(&course);
    Autopilot pilot = autopilot_new(MAX_SKILL, 1);
    Tick greatest_lag = 0;
    for (Tick real = 0; real < 15 * TICKS_PER_SECOND && rogue->snapshot.own.end == END_NONE; real++) {
        Tick flap = -1;
        while (run.tick < real * percent / 100) {
            const Press press = autopilot_press(&pilot, &run, &course);
            flap = press != PRESS_NONE ? run.tick : flap;
            run_step(&run, &course, press);
        }
        rogue_send_flight(rogue, rogue->snapshot.room.input.race, run.tick, flap);
        rogue_step(rogue);
        assert_true(rogue->snapshot.own.tick <= rogue->snapshot.room.input.tick);
        greatest_lag = max_i32(greatest_lag, rogue->snapshot.room.input.tick - rogue->snapshot.own.tick);
    }
    return greatest_lag;
}

TEST(at_the_true_pace_the_same_flight_lives) {
    World *world = *state;
    Rogue *rogue = start_alone(world);
    assert_between(fly_at_pace(rogue, 100), 0, TICKS_PER_SNAPSHOT + 1);
    assert_int_equal(rogue->snapshot.own.end, END_NONE);
    finish(world, rogue);
}

TEST(a_fast_clock_gets_no_further_than_the_rooms_and_loses_its_input) {
    World *world = *state;
    Rogue *rogue = start_alone(world);
    fly_at_pace(rogue, 150);
    assert_int_equal(rogue->snapshot.own.end, END_CRASHED);
    assert_true(world_count(world, COUNT_INPUT_TOO_EARLY) > 0);
    finish(world, rogue);
}

TEST(a_slow_clock_buys_no_more_than_the_grace) {
    World *world = *state;
    Rogue *rogue = start_alone(world);
    assert_between(fly_at_pace(rogue, 50), GRACE, GRACE + TICKS_PER_SNAPSHOT);
    assert_int_equal(rogue->snapshot.own.end, END_CRASHED);
    assert_true(world_count(world, COUNT_INPUT_TOO_LATE) > 0);
    finish(world, rogue);
}

TEST(commands_out_of_turn_are_refused_in_words) {
    World *world = *state;
    honest_room_start(world);
    Rogue *rogue = rogue_connect(world, ROGUE_IP);
    Message settings = {.type = MESSAGE_SETTINGS, .settings.rules = RULES_CRUISE};
    rogue_send(rogue, &(Message){.type = MESSAGE_READY, .ready.ready = true});
    rogue_send(rogue, &settings);
    ROGUE_UNTIL(rogue, 1, rogue->heard[MESSAGE_REFUSAL] == 2);
    assert_contains(rogue->refusal.text, "not in a room");
    assert_true(rogue_join(rogue, NULL));
    rogue_start_race(rogue);
    rogue_send(rogue, &settings);
    ROGUE_UNTIL(rogue, 1, rogue->heard[MESSAGE_REFUSAL] == 3);
    assert_int_equal(rogue->room.settings.rules, RULES_CLASSIC);
    assert_int_equal(world_refusals(world, REFUSAL_OUT_OF_TURN), 3);
    finish(world, rogue);
}

TEST(a_guest_cannot_give_the_hosts_commands) {
    World *world = *state;
    honest_room_start(world);
    Client *host = world_add(world, (ClientDef){0});
    world_gather(world, &host, 1, CLASSIC_SURVIVAL);
    Rogue *rogue = rogue_connect(world, ROGUE_IP);
    assert_true(rogue_join(rogue, &host->state->room.code));
    rogue_send(rogue, &(Message){.type = MESSAGE_SETTINGS, .settings.rules = RULES_CRUISE});
    rogue_run(rogue, MILLISECONDS(200));
    assert_int_equal(rogue->refusal.reason, REFUSAL_NOT_HOST);
    assert_int_equal(world_refusals(world, REFUSAL_NOT_HOST), 1);
    assert_int_equal(host->state->room.settings.rules, RULES_CLASSIC);
    finish(world, rogue);
}

TEST(a_second_hello_a_servers_message_a_cut_one_and_an_unknown_one_each_end_the_connection) {
    World *world = *state;
    honest_room_start(world);
    Packet packets[4] = {[2] = {.size = 1, .data = {MESSAGE_READY}}, [3] = {.size = 4, .data = {63, 1, 2, 3}}};
    REQUIRE(message_encode(&(Message){.type = MESSAGE_HELLO, .hello.avatar.name = "Again"}, &packets[0]));
    REQUIRE(message_encode(&(Message){.type = MESSAGE_SAVED, .saved.best = 999}, &packets[1]));
    for (uint32_t i = 0; i < 4; i++) {
        Rogue *rogue = rogue_connect(world, ROGUE_IP);
        dialer_send(rogue->dialer, CHANNEL_RELIABLE, (Bytes){packets[i].data, packets[i].size});
        ROGUE_UNTIL(rogue, 1, dialer_state(rogue->dialer) == DIALER_CLOSED);
        assert_int_equal(rogue->refusal.reason, REFUSAL_BAD_MESSAGE);
        rogue_destroy(rogue);
    }
    assert_int_equal(world_refusals(world, REFUSAL_BAD_MESSAGE), 4);
    honest_room_check(world);
}

TEST(a_name_that_could_take_over_a_screen_is_refused) {
    World *world = *state;
    honest_room_start(world);
    static const char RIGHT_TO_LEFT[] = {'a', (char)0xE2, (char)0x80, (char)0xAE, 'b', '\0'};
    const char *names[] = {"\x1b[2Jhi", RIGHT_TO_LEFT, "\xff\xfe", " ", "twenty-one characters"};
    for (uint32_t i = 0; i < 5; i++) {
        Rogue *rogue = rogue_dial(world, ROGUE_IP, NULL, PROTOCOL_VERSION);
        rogue_introduce(rogue, names[i]);
        ROGUE_UNTIL(rogue, 1, dialer_state(rogue->dialer) == DIALER_CLOSED);
        assert_int_equal(rogue->heard[MESSAGE_WELCOME], 0);
        rogue_destroy(rogue);
    }
    Rogue *rogue = rogue_connect(world, ROGUE_IP);
    rogue_send(rogue, &(Message){.type = MESSAGE_AVATAR, .avatar.name = "two\nlines"});
    ROGUE_UNTIL(rogue, 1, rogue->refusal.reason == REFUSAL_BAD_NAME);
    assert_int_equal(world_refusals(world, REFUSAL_BAD_NAME), 6);
    finish(world, rogue);
}

TEST(guessing_codes_is_slowed_until_even_a_right_one_fails) {
    World *world = *state;
    world->settings.game.address_limits.per_minute[LIMIT_WRONG_CODE] = 5;
    honest_room_start(world);
    for (uint32_t connection = 0; connection < 2; connection++) {
        Rogue *rogue = rogue_connect(world, ROGUE_IP);
        for (uint32_t guess = 0; guess < 10; guess++) {
            assert_false(rogue_join(rogue, &(RoomCode){"AAAAAA"}));
        }
        assert_false(rogue_join(rogue, &world->clients[0]->state->room.code));
        rogue_destroy(rogue);
    }
    assert_int_equal(world_refusals(world, REFUSAL_NO_SUCH_ROOM), 5);
    assert_int_equal(world_refusals(world, REFUSAL_TOO_FAST), 17);
    Rogue *neighbour = rogue_connect(world, IPV4(203, 0, 113, 2));
    assert_true(rogue_join(neighbour, &world->clients[0]->state->room.code));
    finish(world, neighbour);
}

RUN_TESTS(WORLD_CASE(input_for_the_future_is_refused), WORLD_CASE(a_flap_cannot_be_added_to_ticks_that_are_final),
          WORLD_CASE(input_for_another_race_moves_no_bird),
          WORLD_CASE(a_spectator_cannot_fly_for_the_players_or_see_ahead_of_the_clock),
          WORLD_CASE(at_the_true_pace_the_same_flight_lives),
          WORLD_CASE(a_fast_clock_gets_no_further_than_the_rooms_and_loses_its_input),
          WORLD_CASE(a_slow_clock_buys_no_more_than_the_grace), WORLD_CASE(commands_out_of_turn_are_refused_in_words),
          WORLD_CASE(a_guest_cannot_give_the_hosts_commands),
          WORLD_CASE(a_second_hello_a_servers_message_a_cut_one_and_an_unknown_one_each_end_the_connection),
          WORLD_CASE(a_name_that_could_take_over_a_screen_is_refused),
          WORLD_CASE(guessing_codes_is_slowed_until_even_a_right_one_fails))
