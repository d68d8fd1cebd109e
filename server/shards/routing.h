/* Which node of a fleet a player belongs on. Where the records service has to be asked, the player waits for its
 * answer, for a second at most once the node has started, and the tick does not. Outside a fleet, everyone belongs
 * here. */
#pragma once

#include "server/rooms/matchmaking.h"
#include "server/shards/roster.h"
#include "server/shards/transfer.h"

typedef struct PendingLookup PendingLookup;

typedef struct {
    const Transfers *transfers;
    Roster *roster;
    RoomList *rooms;

    PendingLookup *oldest; /* a list */
    PendingLookup *newest;
    uint32_t last_serial;
    Micros hold_until;     /* till then, a code waits for the first view of the fleet */
    uint32_t told_version; /* of the fleet's members, as the players know them */
} Routing;

/* A wait that has ended with the player staying here. */
typedef struct {
    Player *player;
    bool has_join; /* to be served; without one, they are yet to be welcomed */
    Join join;
} Routed;

void routing_free(Routing *routing);

/* Each tick. */
void routing_update(Routing *routing);

/* For one whom this node has no room for. True if they have been sent to another. */
bool routing_pass_on(const Routing *routing, Connection *connection, const Hello *hello);

/* For a player who is new to this node. True if their welcome must wait for routing_next(), or they have been sent on
 * and left with no connection. */
bool routing_take_arrival(Routing *routing, Player *player);

/* The same for the join of a player with no seat, which may also have been refused. */
bool routing_take_join(Routing *routing, Player *player, const Join *join);

/* Those whose waits end on another node are sent there and removed along the way. */
bool routing_next(Routing *routing, Routed *routed);

/* Tells a player where to turn if this node goes. */
void routing_tell_nodes(const Routing *routing, const Player *player);
