/* Forgeries and floods, all inside the process. */
#include <string.h>

#include "common/base/bytes.h"
#include "common/net/connect/knock.h"
#include "common/sim/random.h"
#include "tests/scenario/honest_room.h"

/* In a datagram that holds one unsequenced packet. */
enum {
    GROUP_AT = 6,
    LENGTH_AT = 8,
    PAYLOAD_AT = 10,
};

/* ENet drops an exact repeat by itself, so a copy gets a new number to carry it as far as the seal. */
static Datagram renumbered(Datagram datagram, uint16_t group) {
    bytes_put(datagram.data + GROUP_AT, group, 2);
    return datagram;
}

TEST(replayed_altered_and_unsealed_packets_are_counted_and_change_nothing) {
    World *world = *state;
    honest_room_start(world);
    Rogue *rogue = rogue_connect(world, ROGUE_IP);
    rogue_send(rogue, &(Message){.type = MESSAGE_INPUT});
    const Datagram genuine = rogue->last_sent;
    ROGUE_UNTIL(rogue, 1, rogue->heard[MESSAGE_HEARTBEAT] == 1);
    uint16_t group = 100;
    Datagram forged = renumbered(genuine, group++);
    rogue_send_datagram(rogue, &forged);
    for (size_t at = PAYLOAD_AT; at < genuine.size; at++) {
        forged = renumbered(genuine, group++);
        forged.data[PAYLOAD_AT + 2] = 1; /* a counter not yet seen */
        forged.data[at] ^= 0x10U;
        rogue_send_datagram(rogue, &forged);
    }
    forged = renumbered(genuine, group);
    memset(forged.data + PAYLOAD_AT, MESSAGE_GOODBYE, genuine.size - PAYLOAD_AT);
    rogue_send_datagram(rogue, &forged);
    rogue_run(rogue, MILLISECONDS(200));
    assert_int_equal(world_rejections(world, REJECTED_REPLAYED), 1);
    assert_int_equal(world_rejections(world, REJECTED_FORGED), genuine.size - PAYLOAD_AT + 1);
    assert_int_equal(rogue->heard[MESSAGE_HEARTBEAT], 1);

    rogue_send(rogue, &(Message){.type = MESSAGE_INPUT, .input.stamp = 1});
    ROGUE_UNTIL(rogue, 1, rogue->heard[MESSAGE_HEARTBEAT] == 2);
    rogue_destroy(rogue);
    honest_room_check(world);
}

TEST(another_players_key_cannot_be_claimed_without_its_secret) {
    World *world = *state;
    honest_room_start(world);
    KeyPair claimed = keys_generate(&world->entropy);
    claimed.public_key = world->clients[0]->def.identity.public_key;
    Rogue *rogue = rogue_dial(world, ROGUE_IP, &claimed, PROTOCOL_VERSION);
    rogue_introduce(rogue, "Bird 0");
    rogue_run(rogue, SECONDS(1));
    assert_int_equal(rogue->heard[MESSAGE_WELCOME], 0);
    assert_int_equal(world_rejections(world, REJECTED_HANDSHAKE), 1);
    assert_int_equal(world_count(world, COUNT_RESUMES), 0);
    rogue_destroy(rogue);
    honest_room_check(world);
}

/* A genuine CONNECT, with a cookie that is good only for the address that it was given to. */
static Datagram capture_connect(World *world) {
    Rogue *rogue = rogue_dial(world, ROGUE_IP, NULL, PROTOCOL_VERSION);
    ROGUE_UNTIL(rogue, 1, dialer_state(rogue->dialer) == DIALER_CONNECTING);
    const Datagram connect = rogue->last_sent;
    rogue_destroy(rogue);
    return connect;
}

static Datagram probe_of_kind(uint32_t kind, const Datagram *connect, Random *random) {
    const Address server = connect->address;
    Datagram datagram = knock_encode(&(Knock){.kind = KNOCK_ASK, .version = (uint16_t)(kind % 3)}, server);
    if (kind == 3) {
        datagram.size = (size_t)random_between(random, 0, KNOCK_SIZE - 1);
    } else if (kind == 4) {
        datagram = knock_encode(&(Knock){.kind = KNOCK_COOKIE}, server);
    } else if (kind == 5) {
        datagram = *connect;
    } else if (kind == 6) {
        datagram.size = (size_t)random_between(random, 0, DATAGRAM_MAX_SIZE);
        for (size_t i = 0; i < datagram.size; i++) {
            datagram.data[i] = (uint8_t)random_next(random);
        }
    }
    return datagram;
}

TEST(a_flood_from_unproven_addresses_takes_no_slot_and_never_gets_back_more_than_it_sent) {
    World *world = *state;
    world->settings.game.max_players = 3;
    text_copy(world->settings.game.name, sizeof world->settings.game.name, "A name of twenty let");
    honest_room_start(world);
    const Datagram connect = capture_connect(world);
    MemoryHost host = memory_network_host(world->network, IPV4(203, 0, 113, 2));
    Error error;
    Socket *socket = host.network.open(&host.network, (Address){0}, 0, &error);
    REQUIRE(socket != NULL);
    Random random = {1};
    const Client *newcomer = world_add(world, (ClientDef){0});
    size_t answered = 0;
    for (uint32_t tick = 0; tick < 70; tick++, host_move(&host)) {
        size_t sent = 0;
        for (uint32_t i = 0; i < 1000; i++) {
            const Datagram datagram = probe_of_kind(tick % 7, &connect, &random);
            socket->send(socket, &datagram, world->now);
            sent += datagram.size;
        }
        world_run(world, MILLISECONDS(40));
        size_t returned = 0;
        for (Datagram answer; socket->receive(socket, &answer, world->now);) {
            returned += answer.size;
        }
        assert_true(returned <= (tick % 7 < 3 ? sent : 0));
        answered += returned;
    }
    socket->close(socket);
    assert_true(answered > 0);
    assert_int_equal(world_rejections(world, REJECTED_COOKIE), 10 * 1000);
    assert_int_equal(world_rejections(world, REJECTED_VERSION), 20 * 1000);
    assert_true(world_rejections(world, REJECTED_JUNK) >= UINT64_C(20) * 1000);
    assert_int_equal(newcomer->state->status, PLAY_ONLINE);
    honest_room_check(world);
}

/* Dials that go as far as they can without ever showing a key. Returns how many the server is holding. */
static uint32_t leave_half_open(World *world, Rogue **rogues, uint32_t count, uint32_t addresses) {
    for (uint32_t i = 0; i < count; i++) {
        rogues[i] = rogue_dial(world, ip_from_v4(0xCB007101 + i % addresses), NULL, PROTOCOL_VERSION);
    }
    uint32_t held = 0;
    /* The server answers a few dozen handshakes a tick. */
    for (uint32_t step = 0; step < 6 + count / 24; step++, world_step(world)) {
        held = 0;
        for (uint32_t i = 0; i < count; i++) {
            rogue_update(rogues[i]);
            held += dialer_state(rogues[i]->dialer) == DIALER_GREETED ? 1 : 0;
        }
    }
    return held;
}

static void destroy_all(Rogue **rogues, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        rogue_destroy(rogues[i]);
    }
}

TEST(one_address_can_hold_only_a_few_handshakes_and_they_expire) {
    World *world = *state;
    honest_room_start(world);
    Rogue *rogues[100];
    const uint32_t limit = world->settings.game.address_limits.half_open;
    assert_int_equal(leave_half_open(world, rogues, 100, 1), limit);
    assert_int_equal(world_rejections(world, REJECTED_HALF_OPEN), 100 - limit);
    RUN_UNTIL(world, 16, world_rejections(world, REJECTED_SLOW_HANDSHAKE) == limit);
    destroy_all(rogues, 100);
    honest_room_check(world);
}

TEST(handshakes_from_many_addresses_cannot_keep_a_player_out) {
    World *world = *state;
    world->settings.game.max_players = 3;
    honest_room_start(world);
    Rogue *rogues[150];
    assert_int_equal(leave_half_open(world, rogues, 150, 150), LISTENER_SPARE_SLOTS + 1);
    assert_true(world_rejections(world, REJECTED_NO_SLOT) > 0);
    const Client *newcomer = world_add(world, (ClientDef){0});
    RUN_UNTIL(world, 4, newcomer->state->status == PLAY_ONLINE);
    destroy_all(rogues, 150);
    honest_room_check(world);
}

static uint32_t count_online(const World *world) {
    uint32_t online = 0;
    for (uint32_t i = 2; i < world->client_count; i++) {
        online += world->clients[i]->state->status == PLAY_ONLINE ? 1 : 0;
    }
    return online;
}

TEST(a_classroom_behind_one_router_gets_in_at_once) {
    World *world = *state;
    honest_room_start(world);
    for (uint32_t i = 0; i < 60; i++) {
        Client *pupil =
            world_add(world, (ClientDef){.ip = ROGUE_IP, .faults = faults_symmetric(MILLISECONDS(40), 0, 0)});
        play_create_room(pupil->play, CLASSIC_SURVIVAL);
    }
    RUN_UNTIL(world, 2, count_online(world) == 60 && world_stats(world).rooms == 61);
    honest_room_check(world);
}

TEST(too_many_players_from_one_address_are_told_so_unless_it_is_exempt) {
    World *world = *state;
    world->settings.game.address_limits.connections = 3;
    honest_room_start(world);
    for (uint32_t i = 0; i < 8; i++) {
        world_add(world, (ClientDef){.ip = i < 4 ? IP_LOOPBACK : ROGUE_IP});
    }
    world_run(world, SECONDS(1));
    assert_int_equal(count_online(world), 7);
    assert_contains(world->clients[9]->state->problem, "no more players from your address");
    assert_int_equal(world_rejections(world, REJECTED_CONNECTIONS), 1);
    honest_room_check(world);
}

TEST(a_flood_of_handshakes_is_held_to_the_rate) {
    World *world = *state;
    world->settings.game.address_limits.per_minute[LIMIT_CONNECT] = 10;
    honest_room_start(world);
    uint32_t greeted = 0;
    for (uint32_t i = 0; i < 40; i++) {
        Rogue *rogue = NULL;
        greeted += leave_half_open(world, &rogue, 1, 1);
        assert_true(i < 10 || strstr(dialer_words(rogue->dialer), "too often") != NULL);
        rogue_destroy(rogue);
    }
    assert_int_equal(greeted, 10);
    assert_int_equal(world_rejections(world, REJECTED_CONNECT_RATE), 30);
    honest_room_check(world);
}

TEST(a_flood_of_rooms_is_held_to_the_rate_and_leaves_none_behind) {
    World *world = *state;
    world->settings.game.address_limits.per_minute[LIMIT_NEW_ROOM] = 10;
    honest_room_start(world);
    Rogue *rogue = rogue_connect(world, ROGUE_IP);
    for (uint32_t i = 0; i < 30; i++) {
        assert_int_equal(rogue_join(rogue, NULL), i < 10);
        assert_between(world_stats(world).rooms, 1, 2);
    }
    assert_int_equal(world_refusals(world, REFUSAL_TOO_FAST), 20);
    rogue_destroy(rogue);
    honest_room_check(world);
}

TEST(a_flood_of_messages_ends_the_connection_that_sends_it) {
    World *world = *state;
    honest_room_start(world);
    const MessageType types[] = {MESSAGE_INPUT, MESSAGE_BOARD_REQUEST};
    for (uint32_t kind = 0; kind < 2; kind++) {
        Rogue *rogue = rogue_connect(world, ROGUE_IP);
        for (uint32_t i = 0; i < 2000; i++) {
            rogue_send(rogue, &(Message){.type = types[kind]});
            if (i % 20 == 0) {
                rogue_step(rogue);
            }
        }
        assert_between(rogue->heard[MESSAGE_HEARTBEAT] + rogue->heard[MESSAGE_BOARD], 1, 330);
        assert_int_equal(world_stats(world).players, 2);
        rogue_destroy(rogue);
    }
    assert_int_equal(world_rejections(world, REJECTED_MESSAGE_RATE), 1);
    assert_int_equal(world_refusals(world, REFUSAL_TOO_FAST), 1);
    honest_room_check(world);
}

TEST(one_address_cannot_fill_the_server_with_seats_that_it_has_walked_away_from) {
    World *world = *state;
    world->settings.game.max_players = 20;
    world->settings.game.address_limits.connections = 8;
    world_start_server(world);
    /* Each is held for 15 s as a silent connection, and then for a minute as a seat. */
    for (uint32_t i = 0; i < 24; i++) {
        Rogue *rogue = rogue_connect(world, ROGUE_IP);
        assert_true(rogue_join(rogue, NULL));
        rogue_destroy(rogue);
        world_run(world, i % 8 == 7 ? SECONDS(16) : 0);
    }
    assert_int_equal(world_stats(world).players, 8);
    assert_int_equal(world_stats(world).rooms, 8);
}

TEST(a_fragment_never_reaches_enet) {
    World *world = *state;
    honest_room_start(world);
    Rogue *rogue = rogue_connect(world, ROGUE_IP);
    rogue_send(rogue, &(Message){.type = MESSAGE_INPUT});
    Datagram fragment = rogue->last_sent;
    fragment.data[2] = 8; /* SEND_FRAGMENT */
    fragment.size = 2 + 24 + 100;
    bytes_put(fragment.data + LENGTH_AT, 100, 2);
    bytes_put(fragment.data + PAYLOAD_AT, 1000000, 4); /* how many there are to be */
    rogue_send_datagram(rogue, &fragment);
    rogue_step(rogue);
    assert_int_equal(world_rejections(world, REJECTED_JUNK), 1);
    rogue_destroy(rogue);
    honest_room_check(world);
}

RUN_TESTS(WORLD_CASE(replayed_altered_and_unsealed_packets_are_counted_and_change_nothing),
          WORLD_CASE(another_players_key_cannot_be_claimed_without_its_secret),
          WORLD_CASE(a_flood_from_unproven_addresses_takes_no_slot_and_never_gets_back_more_than_it_sent),
          WORLD_CASE(one_address_can_hold_only_a_few_handshakes_and_they_expire),
          WORLD_CASE(handshakes_from_many_addresses_cannot_keep_a_player_out),
          WORLD_CASE(a_classroom_behind_one_router_gets_in_at_once),
          WORLD_CASE(too_many_players_from_one_address_are_told_so_unless_it_is_exempt),
          WORLD_CASE(a_flood_of_handshakes_is_held_to_the_rate),
          WORLD_CASE(a_flood_of_rooms_is_held_to_the_rate_and_leaves_none_behind),
          WORLD_CASE(a_flood_of_messages_ends_the_connection_that_sends_it),
          WORLD_CASE(one_address_cannot_fill_the_server_with_seats_that_it_has_walked_away_from),
          WORLD_CASE(a_fragment_never_reaches_enet))
