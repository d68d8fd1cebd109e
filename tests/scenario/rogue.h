/* A client that does whatever a test tells it, honest or not, at any layer from datagrams to messages. */
#pragma once

#include "common/net/connect/dialer.h"
#include "common/wire/message.h"
#include "tests/scenario/world.h"

typedef struct {
    Network tap; /* opens the dialer's socket, and keeps a copy of what it sends */
    Socket tapped;
    Socket *socket;
    Datagram last_sent;

    World *world;
    MemoryHost host;
    KeyPair keys;
    Dialer *dialer;
    uint8_t visit;

    uint32_t heard[MESSAGE_TYPE_LIMIT];
    Refusal refusal; /* the latest of each */
    RoomInfo room;
    Snapshot snapshot;
    SpanList log;
} Rogue;

/* Starts dialling. Free it before the world. */
Rogue *rogue_dial(World *world, Ip ip, const KeyPair *keys, uint16_t version);
void rogue_destroy(Rogue *rogue);

/* Its own turn, without moving the world. */
void rogue_update(Rogue *rogue);

/* The world's step, and its own turn. */
void rogue_step(Rogue *rogue);
#define ROGUE_UNTIL(rogue, seconds, condition)                                                         \
    for (const Micros until = (rogue)->world->now + SECONDS(seconds); !(condition); rogue_step(rogue)) \
    world_check_deadline((rogue)->world, until, #condition, __FILE__, __LINE__)
void rogue_run(Rogue *rogue, Micros duration);

/* Ends the handshake with this name, without waiting for the answer. */
void rogue_introduce(Rogue *rogue, const char *name);

/* Dials and introduces itself, and returns once it is welcome. */
Rogue *rogue_connect(World *world, Ip ip);

void rogue_send(Rogue *rogue, Message *message);

/* From the socket of its connection, past ENet. */
void rogue_send_datagram(Rogue *rogue, const Datagram *datagram);

/* With NULL for `code` it asks for a new room. Returns whether it got in. */
bool rogue_join(Rogue *rogue, const RoomCode *code);

/* Readies, and returns when the race's clock has reached go. */
void rogue_start_race(Rogue *rogue);

/* A negative `flap` is none. */
void rogue_send_flight(Rogue *rogue, uint32_t race, Tick through, Tick flap);
