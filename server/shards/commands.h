/* What the server does with each message from a player. Nothing in one is trusted, and none says whose it is: the
 * connection does. */
#pragma once

#include "server/players/access_control.h"
#include "server/rooms/matchmaking.h"
#include "server/shards/challenges.h"
#include "server/shards/player_data.h"
#include "server/shards/routing.h"
#include "server/shards/store_queries.h"

/* The parts of a shard that commands act on. */
typedef struct {
    const AccessControl *access;
    const Queries *queries;
    const Transfers *transfers;
    RoomList *rooms;
    Challenges *challenges;
    const PlayerData *player_data;
    Routing *routing;
} CommandTargets;

typedef enum {
    COMMAND_DONE,
    COMMAND_SENT_ON, /* to another worker or node */
    COMMAND_GOODBYE,
    COMMAND_FLOOD,
    COMMAND_NONSENSE, /* malformed, or not for a client to send */
} CommandResult;

CommandResult command_handle(const CommandTargets *targets, Player *player, Bytes payload);

/* Serves a join that belongs on this node. If it belongs on another worker, the player is left with no connection. */
void command_serve_join(const CommandTargets *targets, Player *player, const Join *join);
