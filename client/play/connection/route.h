/* Where an uplink dials next: the address that the player gave, a worker or a node that it was sent on to or, when one
 * does not answer, each of the others in turn. */
#pragma once

#include "common/base/os/lookup.h"
#include "common/wire/message.h"

typedef struct {
    NodeAddress node; /* with no port, it is whichever node the player's address leads to */
    Address worker;   /* with no port, the first, which has to be looked up */
} Destination;

typedef struct {
    Endpoint server;
    bool by_websocket;

    Lookup *lookup;
    AddressList front; /* where `server` is */
    Lookup *node_lookup;

    Destination next;
    Destination reached; /* by the latest connection */
    OtherNodes others;
    bool in_fleet;
    uint32_t failures; /* since the last connection */
    bool looked_back;  /* at the lost node, since then */
    Referral referral; /* these two are for the next hello */
    NodeInstance lost_node;
} Route;

/* The caller has filled in `server` and `by_websocket`, and zeroed the rest. */
void route_open(Route *route);
void route_close(Route *route);

/* The addresses of the next destination. It fails only if the player's own address has never been found. */
LookupState route_resolve(Route *route, AddressList *addresses, Error *error);

/* For the dialer: the next destination's URL, or NULL. */
const BaseUrl *route_gateway(const Route *route);

bool route_is_to_node(const Destination *destination);
/* Where the next destination is, by the transport in use. */
const Endpoint *route_endpoint(const Route *route);

/* The next destination has answered, from this address. */
void route_reach(Route *route, Address address);

/* The latest connection works, so it is where to dial if that is doubted. */
void route_settle(Route *route);

/* The next destination is not to be had. */
void route_give_up(Route *route);

/* For when the next destination has begun to answer. If that is another node than the one that fell silent, the fault
 * may have been this machine's, so the old one is made the next for one more try. True if so. */
bool route_look_back(Route *route);

void route_hear_redirect(Route *route, const Redirect *redirect);
void route_hear_nodes(Route *route, const OtherNodes *nodes);
