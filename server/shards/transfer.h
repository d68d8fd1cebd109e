/* Sending a player on to the worker that has, or should have, the room that they ask for. */
#pragma once

#include "server/rooms/room.h"
#include "server/shards/directory/shard_directory.h"

typedef struct {
    ShardDirectory *directory;
    WorkerId worker;
    const Messenger *messenger;
} Transfers;

/* Tells the client where to connect, and ends this connection. */
void transfer_connection(const Transfers *transfers, Connection *connection, WorkerId there);

/* The same, to another node. */
void transfer_to_node(const Transfers *transfers, Connection *connection, const NodeAddress *there, Referral referral);

/* For a player with no seat. False if the join is this worker's to serve. Otherwise they have been refused, or else
 * sent on and left with no connection. */
bool transfer_for_join(const Transfers *transfers, Player *player, const Join *join, const RoomContext *context);
