#include "tests/scenario/rogue.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

static Rogue *owner_of(Socket *tapped) {
    return (Rogue *)((char *)tapped - offsetof(Rogue, tapped));
}

static void tapped_send(Socket *tapped, const Datagram *datagram, Micros now) {
    Rogue *rogue = owner_of(tapped);
    rogue->last_sent = *datagram;
    rogue->socket->send(rogue->socket, datagram, now);
}

static bool tapped_receive(Socket *tapped, Datagram *datagram, Micros now) {
    Socket *socket = owner_of(tapped)->socket;
    return socket->receive(socket, datagram, now);
}

static void tapped_close(Socket *tapped) {
    Socket *socket = owner_of(tapped)->socket;
    socket->close(socket);
}

static Socket *tap_open(Network *network, Address address, size_t buffer_bytes, Error *error) {
    Rogue *rogue = (Rogue *)network;
    rogue->socket = rogue->host.network.open(&rogue->host.network, address, buffer_bytes, error);
    rogue->tapped = (Socket){.send = tapped_send, .receive = tapped_receive, .close = tapped_close};
    return &rogue->tapped;
}

Rogue *rogue_dial(World *world, Ip ip, const KeyPair *keys, uint16_t version) {
    Rogue *rogue = memory_new(1, sizeof *rogue);
    rogue->tap.open = tap_open;
    rogue->world = world;
    rogue->host = memory_network_host(world->network, ip);
    rogue->keys = keys != NULL ? *keys : keys_generate(&world->entropy);
    Error error;
    rogue->dialer = dialer_create(&(DialerDef){.network = &rogue->tap,
                                               .server = {1, {{SERVER_IP, DEFAULT_PORT}}},
                                               .keys = rogue->keys,
                                               .entropy = entropy_split(&world->entropy),
                                               .version = version},
                                  &error);
    REQUIRE(rogue->dialer != NULL);
    return rogue;
}

void rogue_destroy(Rogue *rogue) {
    dialer_destroy(rogue->dialer);
    free(rogue);
}

void rogue_update(Rogue *rogue) {
    dialer_begin(rogue->dialer, rogue->world->now);
    for (Bytes bytes; dialer_poll(rogue->dialer, &bytes);) {
        Message message;
        assert_true(message_decode(bytes.data, bytes.size, &message));
        rogue->heard[message.type]++;
        if (message.type == MESSAGE_REFUSAL) {
            rogue->refusal = message.refusal;
        } else if (message.type == MESSAGE_ROOM) {
            rogue->room = message.room.info;
        } else if (message.type == MESSAGE_SNAPSHOT) {
            rogue->snapshot = message.snapshot;
        } else if (message.type == MESSAGE_LOG) {
            rogue->log = message.log;
        }
    }
    dialer_flush(rogue->dialer);
}

void rogue_step(Rogue *rogue) {
    world_step(rogue->world);
    rogue_update(rogue);
}

void rogue_run(Rogue *rogue, Micros duration) {
    for (const Micros until = rogue->world->now + duration; rogue->world->now < until;) {
        rogue_step(rogue);
    }
}

void rogue_introduce(Rogue *rogue, const char *name) {
    ROGUE_UNTIL(rogue, 5, dialer_state(rogue->dialer) == DIALER_GREETED);
    Message hello;
    Packet packet;
    message_init(&hello, MESSAGE_HELLO);
    memcpy(hello.hello.avatar.name, name, strlen(name) + 1);
    REQUIRE(message_encode(&hello, &packet));
    dialer_introduce(rogue->dialer, (Bytes){packet.data, packet.size});
}

Rogue *rogue_connect(World *world, Ip ip) {
    Rogue *rogue = rogue_dial(world, ip, NULL, PROTOCOL_VERSION);
    rogue_introduce(rogue, "Rogue");
    ROGUE_UNTIL(rogue, 1, rogue->heard[MESSAGE_WELCOME] == 1);
    return rogue;
}

void rogue_send(Rogue *rogue, Message *message) {
    Packet packet;
    REQUIRE(message_encode(message, &packet));
    dialer_send(rogue->dialer, message_is_reliable(message->type) ? CHANNEL_RELIABLE : CHANNEL_LOSSY,
                (Bytes){packet.data, packet.size});
    dialer_flush(rogue->dialer);
}

void rogue_send_datagram(Rogue *rogue, const Datagram *datagram) {
    rogue->socket->send(rogue->socket, datagram, rogue->world->now);
}

bool rogue_join(Rogue *rogue, const RoomCode *code) {
    const uint32_t rooms = rogue->heard[MESSAGE_ROOM];
    const uint32_t refusals = rogue->heard[MESSAGE_REFUSAL];
    rogue_send(rogue, &(Message){.type = MESSAGE_JOIN,
                                 .join = {.visit = ++rogue->visit,
                                          .kind = code != NULL ? JOIN_BY_CODE : JOIN_NEW_ROOM,
                                          .code = code != NULL ? *code : (RoomCode){""}}});
    rogue_run(rogue, MILLISECONDS(160));
    assert_true(rogue->heard[MESSAGE_ROOM] > rooms || rogue->heard[MESSAGE_REFUSAL] > refusals);
    return rogue->heard[MESSAGE_REFUSAL] == refusals;
}

void rogue_start_race(Rogue *rogue) {
    const uint32_t race = rogue->room.next_race;
    rogue_send(rogue, &(Message){.type = MESSAGE_READY, .ready = {.race = race, .ready = true}});
    ROGUE_UNTIL(rogue, 5,
                rogue->heard[MESSAGE_SNAPSHOT] > 0 && rogue->snapshot.room.input.race == race &&
                    rogue->snapshot.room.input.tick >= 0);
}

void rogue_send_flight(Rogue *rogue, uint32_t race, Tick through, Tick flap) {
    rogue_send(rogue, &(Message){.type = MESSAGE_INPUT,
                                 .input = {.has_race = true,
                                           .race = race,
                                           .has_flight = true,
                                           .through = through,
                                           .count = flap >= 0 ? 1 : 0,
                                           .presses = {{(uint16_t)flap, PRESS_FLAP}}}});
}
