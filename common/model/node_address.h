/* Where players reach one node of a fleet, as the nodes tell each other and their players. */
#pragma once

#include "common/base/os/origin.h"

enum {
    MAX_OTHER_NODES = 3, /* that a client is told of */
};

/* A node's instance number, so it differs after a restart. 0 is no node. */
typedef uint64_t NodeInstance;

/* An empty host stands for the one by which the player reached the fleet. */
typedef struct {
    NodeInstance instance;
    Endpoint game; /* its first worker, by UDP */
    BaseUrl url;   /* its gateway */
} NodeAddress;

/* Where a client can turn if its own node goes. */
typedef struct {
    uint32_t count;
    NodeAddress nodes[MAX_OTHER_NODES];
} OtherNodes;

/* What the node that sent a player on has settled, so that the next one does not send them back. */
typedef enum {
    REFERRAL_NONE = 0,
    REFERRAL_PLAYER = 1, /* no third node has a seat of theirs */
    REFERRAL_JOIN = 2,   /* that, and that their next join belongs on this node */
    REFERRAL_COUNT,
} Referral;
