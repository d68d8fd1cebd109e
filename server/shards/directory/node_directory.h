/* A game node's end of the fleet's directory. Its workers leave their load, changes and look-ups here, and read the
 * latest view of the fleet. server/fleet/directory carries all that to and from the records service.
 *
 * Any thread may call, and no call waits for the broker. */
#pragma once

#include "common/base/time.h"
#include "server/shards/directory/fleet_view.h"

typedef struct NodeDirectory NodeDirectory;

/* What the directory lists for each node. */
typedef enum {
    LISTING_PLAYER, /* by PlayerId */
    LISTING_CODE,   /* by room_code_key() */
    LISTING_COUNT,
} Listing;

typedef struct {
    Listing listing;
    bool added;
    uint64_t key;
} DirectoryChange;

/* Which node has this player, or this room? */
typedef struct {
    uint32_t worker;
    uint32_t serial;
    Listing listing;
    uint64_t key;
    /* For a code. */
    Ip ip;
    uint32_t guesses_per_minute; /* that the address may get wrong in the whole fleet; 0 for no limit */
    bool has_ticket;
    bool placed; /* the player was sent to the node that asks, for this room */
    NodeInstance lost_node;
} DirectoryQuery;

typedef enum {
    VERDICT_UNKNOWN, /* the service is away, or is still hearing from the nodes */
    VERDICT_NOWHERE,
    VERDICT_FOUND,
    VERDICT_TOO_MANY_GUESSES,
    VERDICT_COUNT,
} DirectoryVerdict;

typedef struct {
    uint32_t worker;
    uint32_t serial;
    DirectoryVerdict verdict;
    NodeInfo node; /* if it was found */
} DirectoryAnswer;

NodeDirectory *node_directory_create(NodeInstance self, uint32_t workers);
void node_directory_destroy(NodeDirectory *directory);

NodeInstance node_directory_self(const NodeDirectory *directory);

/* For the workers. */

void node_directory_report(NodeDirectory *directory, NodeLoad load, const Presence *racers);
void node_directory_note(NodeDirectory *directory, DirectoryChange change);

/* False if the service is away, or too many are waiting. An answer may never come. */
bool node_directory_ask(NodeDirectory *directory, const DirectoryQuery *query);
bool node_directory_next_answer(NodeDirectory *directory, uint32_t worker, DirectoryAnswer *answer);

/* These three are false if the player had best stay on this node. Otherwise `there` is another, and is not `avoid`. */

/* For a new room. While the service is away, only a node that is `leaving` sends anyone on. */
bool node_directory_for_room(NodeDirectory *directory, bool leaving, NodeInstance avoid, NodeAddress *there);
/* The same for quick play. With a `crowd` here already, there is no need to move in order to meet people. */
bool node_directory_for_quick_play(NodeDirectory *directory, RaceKind kind, bool crowd, bool leaving,
                                   NodeInstance avoid, NodeAddress *there);
/* See fleet_view_home(). */
bool node_directory_for_code(NodeDirectory *directory, uint64_t code_key, NodeInstance avoid, NodeAddress *there);

/* Whether a new room here may have this code: one that the other nodes would look for here. */
bool node_directory_owns_code(NodeDirectory *directory, uint64_t code_key);

/* Whether another node had room to spare, when last heard of. */
bool node_directory_has_refuge(NodeDirectory *directory);

/* Some nodes that are not draining. Different values of `spread` give different ones. */
OtherNodes node_directory_others(NodeDirectory *directory, uint64_t spread);

/* Counts the times that a node has come, gone, or begun or ceased to drain. */
uint32_t node_directory_version(const NodeDirectory *directory);

/* Every node's gateway, into an array of MAX_FLEET_NODES. Returns how many. */
uint32_t node_directory_urls(NodeDirectory *directory, BaseUrl *urls);

/* Widens what this node can see to the whole fleet. */
void node_directory_add_presence(NodeDirectory *directory, Presence *presence);

/* For the carrier. */

/* False until the workers have first reported. */
bool node_directory_load(NodeDirectory *directory, NodeLoad *load, Presence *racers);
/* All since the last call, in order, for the caller to free. */
DirectoryChange *node_directory_take_changes(NodeDirectory *directory, size_t *count);
bool node_directory_next_query(NodeDirectory *directory, DirectoryQuery *query);
void node_directory_deliver(NodeDirectory *directory, const DirectoryAnswer *answer);

/* NULL says that the service has fallen silent. The last view is kept, for what an old one is still good for. */
void node_directory_set_view(NodeDirectory *directory, const FleetView *view);
