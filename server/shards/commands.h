/* What the server does with each message from a player. Nothing in one is trusted, and none says whose it is: the
 * connection does. */
#pragma once

#include "server/shards/shard_state.h"

typedef enum {
    COMMAND_DONE,
    COMMAND_SENT_ON, /* to another worker or node */
    COMMAND_GOODBYE,
    COMMAND_FLOOD,
    COMMAND_NONSENSE, /* malformed, or not for a client to send */
} CommandResult;

CommandResult command_handle(Shard *shard, Player *player, Bytes payload);

/* Serves a join that belongs on this node. If it belongs on another worker, the player is left with no connection. */
void command_serve_join(Shard *shard, Player *player, const Join *join);
