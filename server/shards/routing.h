/* Which node of a fleet a player belongs on. Where the records service has to be asked, the player waits for its
 * answer, for a second at most once the node has started, and the tick does not. Outside a fleet, everyone belongs
 * here. */
#pragma once

#include "server/shards/shard_state.h"

/* A wait that has ended with the player staying here. */
typedef struct {
    Player *player;
    bool has_join; /* to be served; without one, they are yet to be welcomed */
    Join join;
} Routed;

void routing_free(Shard *shard);

/* Each tick. */
void routing_update(Shard *shard);

/* For one whom this node has no room for. True if they have been sent to another. */
bool routing_pass_on(Shard *shard, Connection *connection, const Hello *hello);

/* For a player who is new to this node. True if their welcome must wait for routing_next(), or they have been sent on
 * and left with no connection. */
bool routing_take_arrival(Shard *shard, Player *player);

/* The same for the join of a player with no seat, which may also have been refused. */
bool routing_take_join(Shard *shard, Player *player, const Join *join);

/* Those whose waits end on another node are sent there and removed along the way. */
bool routing_next(Shard *shard, Routed *routed);

/* Tells a player where to turn if this node goes. */
void routing_tell_nodes(const Shard *shard, const Player *player);
