/* The gateways of a fleet's nodes, which are the only other sites that its page may open a WebSocket to, and the only
 * others whose pages may open one here. */
#pragma once

#include "server/shards/directory/fleet_view.h"

enum {
    MAX_POLICY_SOURCES = 2560, /* bytes, so that the header passes a proxy's usual buffer of 4 KiB */
};

typedef struct {
    uint32_t count;
    Origin current[MAX_FLEET_NODES];
    /* A page outlives the node that served it. When these are full, the oldest gives way. */
    uint32_t hosts_seen;
    char hosts[2 * MAX_FLEET_NODES][HOST_CAPACITY];
} NodeOrigins;

void node_origins_set(NodeOrigins *nodes, const BaseUrl *urls, uint32_t count);

/* Whether that host is a node's, or has been. */
bool node_origins_have_host(const NodeOrigins *nodes, const char *host);

/* For connect-src: a space and a source for each origin but `addressed`. If they do not fit, it allows any WebSocket.
 */
void node_origins_write_sources(const NodeOrigins *nodes, const Origin *addressed, char out[MAX_POLICY_SOURCES]);
