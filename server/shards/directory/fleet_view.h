/* The nodes of a fleet and how busy each is, as the records service tells them all, and the choices made from that. */
#pragma once

#include "common/model/node_address.h"
#include "common/model/presence.h"

enum {
    MAX_FLEET_NODES = 256,
    /* A new room is soon joined, so it weighs as several players before they come. */
    ROOM_WEIGHT = 4,
    /* Quick play stays on one worker, or one node, until that is this much busier than another, so that people meet. */
    QUICK_PLAY_SLACK = 64,
};

typedef struct {
    uint32_t players; /* connected, or with a seat kept */
    uint32_t capacity;
    uint32_t work; /* those who are seated, and ROOM_WEIGHT for each room */
    bool full;     /* it takes no more players */
    bool out_of_rooms;
    bool draining;
} NodeLoad;

typedef struct {
    NodeAddress address;
    NodeLoad load;
} NodeInfo;

typedef struct {
    NodeInstance quick_homes[MODE_COUNT][RULES_COUNT];
    Presence racers; /* only its names */
    uint32_t count;
    NodeInfo nodes[MAX_FLEET_NODES];
} FleetView;

/* Each of these returns NULL if no node will do. None returns `avoid`, which may be 0. */

NodeInfo *fleet_view_find(FleetView *view, NodeInstance node);

/* Of those with room to spare: `preferred`, unless for its size it is busier than the idlest by over an eighth and
 * `slack`; or else the idlest. */
NodeInfo *fleet_view_choose(FleetView *view, NodeInstance preferred, NodeInstance avoid, uint32_t slack);

/* The node that a code belongs to, of those that are not draining, by rendezvous hashing: every node works out the same
 * one, and a node that goes changes it only for its own codes. */
NodeInfo *fleet_view_home(FleetView *view, uint64_t code_key, NodeInstance avoid);
