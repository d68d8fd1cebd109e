/* A private room comes back under its code, for those who were in it; and a restarted game goes where it was sent. */
#include "common/base/memory.h"
#include "common/sim/mode.h"
#include "tests/scenario/world.h"

static const RoomSettings PARTY = {.mode = MODE_SPRINT,
                                   .rules = RULES_WILD,
                                   .rounds = 3,
                                   .format = FORMAT_PLAYLIST,
                                   .playlist_length = 2,
                                   .playlist = {{MODE_MAZE, RULES_CRUISE}, {MODE_FEAST, RULES_WILD}}};

typedef struct {
    Client *host;
    Client *guest;
    Client *other;
    RoomCode code;
} Friends;

static Friends gather(World *world) {
    Client *clients[3];
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        clients[i] = world_add(world, (ClientDef){0});
    }
    world_gather(world, clients, COUNT_OF(clients), PARTY);
    world_run(world, SECONDS(1));
    return (Friends){clients[0], clients[1], clients[2], clients[0]->state->room.code};
}

static void lock(World *world, const Client *host) {
    RoomSettings locked = PARTY;
    locked.locked = true;
    play_set_settings(host->play, locked);
    world_run(world, SECONDS(1));
}

static void ask_back(World *world, Client *client, RoomTicket ticket) {
    client->refusal = (PlayEvent){0};
    play_return_to_room(client->play, &ticket);
    RUN_UNTIL(world, 10, !client->state->joining);
}

/* Those who are frozen come back only once they are thawed. */
static void restart_without(World *world, Client *a, Client *b) {
    a->frozen_until = b->frozen_until = INT64_MAX;
    world_stop_server(world);
    world_start_server(world);
}

static void thaw(World *world, Client *client) {
    const uint32_t joins = client->events[PLAY_EVENT_JOINED];
    client->frozen_until = 0;
    RUN_UNTIL(world, 20, client->events[PLAY_EVENT_JOINED] > joins);
    world_run(world, SECONDS(1));
}

static void come_back_after(World *world, void (*stop)(World *world)) {
    const Friends friends = gather(world);
    friends.host->frozen_until = INT64_MAX;
    stop(world);
    world_run(world, SECONDS(5));
    world_start_server(world);
    RUN_UNTIL(world, 10,
              friends.guest->events[PLAY_EVENT_JOINED] == 2 && friends.other->events[PLAY_EVENT_JOINED] == 2);
    thaw(world, friends.host);
    const RoomInfo *room = &friends.guest->state->room;
    assert_true(client_is_host(friends.host));
    assert_int_equal(client_count_seats(friends.guest, SEAT_PRESENT), 3);
    assert_string_equal(room->code.text, friends.code.text);
    assert_true(party_same_races(&room->settings, &PARTY));
    Client *newcomer = world_add(world, (ClientDef){0});
    play_join_room(newcomer->play, friends.code);
    RUN_UNTIL(world, 2, newcomer->state->in_room);
}

TEST(after_a_restart_the_room_has_its_code_its_settings_and_its_host) {
    come_back_after(*state, world_stop_server);
}

TEST(so_it_has_after_a_crash_of_a_server_with_workers) {
    ((World *)*state)->settings.workers = 4;
    come_back_after(*state, world_kill_server);
}

TEST(a_ticket_reopens_a_closed_room_only_for_its_holder_unaltered_and_in_time) {
    World *world = *state;
    const Friends friends = gather(world);
    const RoomTicket ticket = friends.guest->state->ticket;
    Client *stranger = world_add(world, (ClientDef){0});
    client_quit(friends.host);
    client_quit(friends.other);
    play_leave_room(friends.guest->play);
    RUN_UNTIL(world, 1, world_stats(world).rooms == 0);
    ask_back(world, stranger, ticket);
    assert_contains(stranger->refusal.text, "opens again when one of its players returns");

    RoomTicket altered[] = {ticket, ticket, ticket};
    altered[0].code = (RoomCode){"ACDEFG"};
    altered[1].host = friends.guest->state->player;
    altered[2].settings.playlist[1].rules = RULES_CLASSIC;
    for (size_t i = 0; i < COUNT_OF(altered); i++) {
        ask_back(world, friends.guest, altered[i]);
        assert_int_equal(friends.guest->refusal.reason, REFUSAL_NO_SUCH_ROOM);
    }
    ask_back(world, friends.guest, ticket);
    assert_true(friends.guest->state->in_room);
    play_leave_room(friends.guest->play);
    RUN_UNTIL(world, 1, world_stats(world).rooms == 0);
    world->unix_offset += SECONDS_PER_DAY / 2;
    ask_back(world, friends.guest, ticket);
    assert_int_equal(friends.guest->refusal.reason, REFUSAL_NO_SUCH_ROOM);
}

TEST(a_bad_ticket_is_a_guess_and_a_good_one_does_not_pass_the_limit) {
    World *world = *state;
    world->settings.game.address_limits.per_minute[LIMIT_WRONG_CODE] = 2;
    const Friends friends = gather(world);
    RoomTicket wrong = friends.guest->state->ticket;
    wrong.code = (RoomCode){"ACDEFG"};
    for (uint32_t guess = 0; friends.guest->refusal.reason != REFUSAL_TOO_FAST; guess++) {
        REQUIRE(guess < 3);
        ask_back(world, friends.guest, wrong);
    }
    ask_back(world, friends.guest, friends.guest->state->ticket);
    assert_int_equal(friends.guest->refusal.reason, REFUSAL_TOO_FAST);
}

TEST(a_kick_outlasts_a_restart_even_if_the_kicked_player_is_first_back) {
    World *world = *state;
    const Friends friends = gather(world);
    play_kick(friends.host->play, friends.other->state->room.own_seat);
    world_run(world, SECONDS(1));
    restart_without(world, friends.host, friends.guest);
    ask_back(world, friends.other, friends.other->state->ticket);
    thaw(world, friends.guest);
    assert_false(friends.other->state->in_room);
    ask_back(world, friends.other, friends.other->state->ticket);
    assert_int_equal(friends.other->refusal.reason, REFUSAL_KICKED);
}

TEST(a_locked_room_takes_back_only_those_who_were_inside) {
    World *world = *state;
    const Friends friends = gather(world);
    lock(world, friends.host);
    play_leave_room(friends.other->play);
    world_run(world, SECONDS(1));
    const RoomTicket outsiders = friends.other->state->ticket;
    ask_back(world, friends.other, outsiders);
    assert_int_equal(friends.other->refusal.reason, REFUSAL_ROOM_LOCKED);

    restart_without(world, friends.host, friends.guest);
    ask_back(world, friends.other, outsiders);
    thaw(world, friends.guest);
    thaw(world, friends.host);
    assert_false(friends.other->state->in_room);
    assert_true(client_is_host(friends.host) && friends.guest->state->in_room &&
                friends.host->state->room.settings.locked);
    ask_back(world, friends.other, outsiders);
    assert_int_equal(friends.other->refusal.reason, REFUSAL_ROOM_LOCKED);
}

TEST(a_guest_who_is_first_back_cannot_lock_the_host_out) {
    World *world = *state;
    const Friends friends = gather(world);
    restart_without(world, friends.host, friends.other);
    RUN_UNTIL(world, 20, client_is_host(friends.guest));
    lock(world, friends.guest);
    REQUIRE(friends.guest->state->room.settings.locked);
    thaw(world, friends.host);
    assert_true(client_is_host(friends.host));
}

TEST(a_restarted_game_keeps_its_old_seat_only_if_that_is_what_it_asks_for) {
    World *world = *state;
    const Friends friends = gather(world);
    client_restart_after_crash(world, friends.host);
    play_create_room(friends.host->play, PARTY);
    client_restart_after_crash(world, friends.guest);
    play_create_room(friends.guest->play, PARTY);
    Client *quick = friends.other;
    client_restart_after_crash(world, quick);
    play_quick(quick->play, CLASSIC(MODE_SPRINT));
    RUN_UNTIL(world, 5, quick->state->entered);
    assert_string_equal(friends.host->state->room.code.text, friends.code.text);
    assert_true(client_is_host(friends.guest) && quick->state->room.is_public);
    assert_string_not_equal(friends.guest->state->room.code.text, friends.code.text);

    client_restart_after_crash(world, quick);
    play_quick(quick->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 5, quick->state->entered);
    assert_int_equal(quick->state->course.mode->id, MODE_SURVIVAL);
    world_finish_race(world, &quick, 1);
    client_restart_after_crash(world, quick);
    play_quick(quick->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 5, quick->state->entered && !quick->state->has_results);
}

RUN_TESTS(WORLD_CASE(after_a_restart_the_room_has_its_code_its_settings_and_its_host),
          WORLD_CASE(so_it_has_after_a_crash_of_a_server_with_workers),
          WORLD_CASE(a_ticket_reopens_a_closed_room_only_for_its_holder_unaltered_and_in_time),
          WORLD_CASE(a_bad_ticket_is_a_guess_and_a_good_one_does_not_pass_the_limit),
          WORLD_CASE(a_kick_outlasts_a_restart_even_if_the_kicked_player_is_first_back),
          WORLD_CASE(a_locked_room_takes_back_only_those_who_were_inside),
          WORLD_CASE(a_guest_who_is_first_back_cannot_lock_the_host_out),
          WORLD_CASE(a_restarted_game_keeps_its_old_seat_only_if_that_is_what_it_asks_for))
