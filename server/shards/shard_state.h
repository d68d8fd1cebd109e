/* What one worker's share of the server holds. shard.c drives it, and each other file here does one job on it. */
#pragma once

#include "server/players/access_control.h"
#include "server/rooms/matchmaking.h"
#include "server/shards/overload.h"
#include "server/shards/roster.h"

typedef struct PendingLookup PendingLookup;

/* What routing.c keeps. */
typedef struct {
    PendingLookup *oldest; /* a list */
    PendingLookup *newest;
    uint32_t last_serial;
    Micros hold_until;     /* till then, a code waits for the first view of the fleet */
    uint32_t told_version; /* of the fleet's members, as the players know them */
} RoutingState;

/* The parts point at each other, so a shard never moves. */
typedef struct {
    GameSettings settings;
    PageAddress page;
    ShardTime time;
    Counters counters;
    KeyPair keys;
    Log *log;
    ShardDirectory *directory;
    Limiter *limiter; /* the directory's */
    WorkerId worker;

    Messenger messenger;
    AccessControl access;
    Saver saver;
    Roster roster;
    RoomList rooms;
    Overload overload;
    RoutingState routing;
    bool evacuating; /* see evacuation.h */

    Allowance uploads;          /* of all its players together, since a player's own ends with their connection */
    uint64_t challenges_beaten; /* the store's count, as it last stood */

    Micros next_delay_notice;
    Micros next_port_warning;
    Micros next_address_check;
    Micros next_presence;
} Shard;
