/* What the server does with each message from a player. Nothing in one is trusted, and none says whose it is: the
 * connection does. */
#pragma once

#include "server/players/access_control.h"
#include "server/players/store_queries.h"
#include "server/rooms/matchmaking.h"
#include "server/shards/challenges.h"
#include "server/shards/player_data.h"
#include "server/shards/transfer.h"

/* The parts of a shard that commands act on. */
typedef struct {
    const AccessControl *access;
    const Queries *queries;
    const Transfers *transfers;
    RoomList *rooms;
    Challenges *challenges;
    const PlayerData *player_data;
} CommandTargets;

typedef enum {
    COMMAND_DONE,
    COMMAND_SENT_ON, /* to another worker */
    COMMAND_GOODBYE,
    COMMAND_FLOOD,
    COMMAND_NONSENSE, /* malformed, or not for a client to send */
} CommandResult;

CommandResult command_handle(const CommandTargets *targets, Player *player, Bytes payload);
