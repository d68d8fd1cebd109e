/* What a member knows of its fleet, for its health, its metrics and its pages. */
#pragma once

#include "server/fleet_settings.h"

typedef enum {
    NODE_READY,
    NODE_DRAINING,
    NODE_SILENT, /* it has stopped reporting, and did not say that it would */
    NODE_STATE_COUNT,
} NodeState;

static inline const char *node_state_name(NodeState state) {
    return (const char *const[NODE_STATE_COUNT]){"ready", "draining", "silent"}[state];
}

/* Zeroed, it is that of a server that is in no fleet. */
typedef struct {
    ServerRole role;
    bool connected; /* to the broker */
    bool joined;    /* which it stays, once it is */

    /* A game node's. */
    bool hears_service;

    /* The records service's. A silent node's players and rooms are left out. */
    uint32_t nodes[NODE_STATE_COUNT];
    uint32_t players;
    uint32_t rooms;
    uint64_t races; /* on every node, since the service first heard from it */
} FleetFigures;
