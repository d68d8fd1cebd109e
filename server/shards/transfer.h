/* Sending a player on to the worker that has, or should have, the room that they ask for. */
#pragma once

#include "server/shards/shard_state.h"

/* Tells the client where to connect, and ends this connection. */
void transfer_to_worker(Shard *shard, Connection *connection, WorkerId there);

/* The same, to another node. */
void transfer_to_node(Shard *shard, Connection *connection, const NodeAddress *there, Referral referral);

/* For a player with no seat. False if the join is this worker's to serve. Otherwise they have been refused, or else
 * sent on and left with no connection. */
bool transfer_for_join(Shard *shard, Player *player, const Join *join);
