/* Keeps a port of the home router open to a hosted game. All talk with the router is on a thread of its own, so no
 * call here waits for it but port_forwarder_destroy(), and that only briefly. */
#pragma once

#include "client/hosting/router/mapping.h"
#include "common/base/os/clock.h"

/* After this long with no verdict, the status stops saying MAPPING_ASKING. A late one still counts. */
#define FORWARDER_PATIENCE SECONDS(8)

typedef struct PortForwarder PortForwarder;

typedef struct {
    uint16_t port;          /* this machine's */
    uint32_t lease_seconds; /* renewed four times in its length; 0 means 20 minutes */
    bool tcp_too;           /* besides UDP */
} PortForwarderDef;

/* It says nothing to the network until it is wanted. */
PortForwarder *port_forwarder_create(PortForwarderDef def);

/* Removes the forward, if the router lets it within two seconds. Otherwise the lease runs out. */
void port_forwarder_destroy(PortForwarder *forwarder);

/* While it is wanted, failure is followed by another attempt. When it no longer is, the forward is removed. */
void port_forwarder_want(PortForwarder *forwarder, bool wanted, Micros now);

MappingStatus port_forwarder_status(PortForwarder *forwarder, Micros now);
