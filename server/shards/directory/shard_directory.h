/* What a server's workers know in common: which of them has each player and each room code, and how busy each is.
 *
 * A room lives on one worker with all its players, so nothing here is touched during a race. Any thread may call. */
#pragma once

#include "common/model/key.h"
#include "common/model/presence.h"
#include "common/net/connect/address_limits.h"
#include "common/net/crypto/entropy.h"
#include "server/shards/directory/node_directory.h"

enum {
    MAX_WORKERS = 64,
};

typedef uint32_t WorkerId; /* 0 has the front port */

typedef struct ShardDirectory ShardDirectory;

typedef struct {
    uint32_t workers;
    uint16_t ports[MAX_WORKERS];
    uint32_t players_per_worker;
    AddressLimits limits;
} ShardDirectoryDef;

ShardDirectory *shard_directory_create(const ShardDirectoryDef *def, Entropy *entropy);
void shard_directory_destroy(ShardDirectory *directory);

/* Differs from one start of the server to the next. */
uint64_t shard_directory_instance(const ShardDirectory *directory);
uint16_t shard_directory_port(const ShardDirectory *directory, WorkerId worker);
Limiter *shard_directory_limiter(const ShardDirectory *directory);

/* Makes the server a node of a fleet, before any worker has run. The result lasts as long as the directory. */
NodeDirectory *shard_directory_join_fleet(ShardDirectory *directory);
/* NULL outside a fleet. */
NodeDirectory *shard_directory_fleet(const ShardDirectory *directory);
/* Replaces the changes that wait for the fleet with every player and code that is here. */
void shard_directory_list_all(ShardDirectory *directory);
NodeLoad shard_directory_load(ShardDirectory *directory, uint32_t max_players, uint32_t max_rooms);

/* Only while no worker runs. */
void shard_directory_set_limits(ShardDirectory *directory, const AddressLimits *limits);

/* Each worker, each tick. */
void shard_directory_report(ShardDirectory *directory, WorkerId worker, uint32_t seated, bool overloaded, Micros now);

/* Takes the names from `racers`, in place of that worker's last. */
void shard_directory_show_racers(ShardDirectory *directory, WorkerId worker, const Presence *racers);

/* As one of the players sees it. */
Presence shard_directory_presence(ShardDirectory *directory);

/* Those who are connected, and those whose seats are kept. */
uint32_t shard_directory_count_players(ShardDirectory *directory);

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
bool shard_directory_knows(ShardDirectory *directory, const PublicKey *key);

/* A key has been proven to a worker. Finds its place, or makes it one. */
Arrival shard_directory_arrive(ShardDirectory *directory, WorkerId here, const PublicKey *key, Ip ip,
                               uint32_t max_players, Micros now);

/* Gives up the place, unless it has been moved to another worker. */
void shard_directory_leave(ShardDirectory *directory, WorkerId here, const PublicKey *key);

/* Moves a player's place to another worker, where it is kept for some seconds. False if that one is full. */
bool shard_directory_send(ShardDirectory *directory, const PublicKey *key, WorkerId there, Micros now);

bool shard_directory_has_code(ShardDirectory *directory, RoomCode code);

/* Where a room is, or should be. Each says `here` unless there is a reason to move. */
WorkerId shard_directory_for_code(ShardDirectory *directory, WorkerId here, RoomCode code, bool to_reopen);
WorkerId shard_directory_for_new_room(ShardDirectory *directory, WorkerId here);
WorkerId shard_directory_for_quick_play(ShardDirectory *directory, WorkerId here, RoomSettings settings);

/* Counts a room and gives it a serial number. `code` is NULL for a public room, and if it is empty it is made up. False
 * at `max_rooms`, or if the code is taken. */
bool shard_directory_open_room(ShardDirectory *directory, WorkerId here, uint32_t max_rooms, uint16_t *serial,
                               RoomCode *code);
void shard_directory_close_room(ShardDirectory *directory, WorkerId here, RoomCode code);
