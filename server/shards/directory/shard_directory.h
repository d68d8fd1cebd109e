/* What a server's workers know in common: which of them has each player and each room code, and how busy each is.
 *
 * A room lives on one worker with all its players, so nothing here is touched during a race. Any thread may call. */
#pragma once

#include "common/model/key.h"
#include "common/model/room.h"
#include "common/net/connect/address_limits.h"
#include "common/net/crypto/entropy.h"

enum {
    MAX_WORKERS = 64,
};

typedef uint32_t WorkerId; /* 0 has the front port */

typedef struct Switchboard Switchboard;

typedef struct {
    uint32_t workers;
    uint16_t ports[MAX_WORKERS];
    uint32_t players_per_worker;
    AddressLimits limits;
} SwitchboardDef;

Switchboard *switchboard_create(const SwitchboardDef *def, Entropy *entropy);
void switchboard_destroy(Switchboard *board);

/* Differs from one start of the server to the next. */
uint64_t switchboard_instance(const Switchboard *board);
uint16_t switchboard_port(const Switchboard *board, WorkerId worker);
Guard *switchboard_guard(const Switchboard *board);

/* Only while no worker runs. */
void switchboard_set_limits(Switchboard *board, const AddressLimits *limits);

/* Each worker, each tick. */
void switchboard_report(Switchboard *board, WorkerId worker, uint32_t seated, bool overloaded, Micros now);

typedef struct {
    enum {
        ARRIVAL_HERE,
        ARRIVAL_ELSEWHERE,
        ARRIVAL_FULL,
        ARRIVAL_OVERLOADED,
    } verdict;
    WorkerId worker; /* whom to send them on to or, with `port_seems_shut`, whom they did not reach */
    bool first;      /* no worker has welcomed them yet */
    bool was_sent;   /* they have just been sent on */
    bool port_seems_shut;
} Arrival;

/* Whether the key has a place on any worker. */
bool switchboard_knows(Switchboard *board, const PublicKey *key);

/* A key has been proven to a worker. Finds its place, or makes it one. */
Arrival switchboard_arrive(Switchboard *board, WorkerId here, const PublicKey *key, uint32_t ip, uint32_t max_players,
                           Micros now);

/* Gives up the place, unless it has been moved to another worker. */
void switchboard_leave(Switchboard *board, WorkerId here, const PublicKey *key);

/* Moves a player's place to another worker, where it is kept for some seconds. False if that one is full. */
bool switchboard_send(Switchboard *board, const PublicKey *key, WorkerId there, Micros now);

/* Where a room is, or should be. Each says `here` unless there is a reason to move. */
WorkerId switchboard_for_code(Switchboard *board, WorkerId here, RoomCode code);
WorkerId switchboard_for_new_room(Switchboard *board, WorkerId here);
WorkerId switchboard_for_quick_play(Switchboard *board, WorkerId here, RoomSettings settings);

/* Counts a room and gives it a serial number, and a code unless `code` is NULL. False at `max_rooms`. */
bool switchboard_open_room(Switchboard *board, WorkerId here, uint32_t max_rooms, uint16_t *serial, RoomCode *code);
void switchboard_close_room(Switchboard *board, WorkerId here, RoomCode code);
