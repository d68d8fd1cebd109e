#include "server/gateway/node_origins.h"

#include <string.h>

#include "common/base/memory.h"

static bool origin_equal(const Origin *a, const Origin *b) {
    return a->secure == b->secure && endpoint_equal(&a->endpoint, &b->endpoint);
}

bool node_origins_have_host(const NodeOrigins *nodes, const char *host) {
    for (uint32_t i = 0; i < nodes->hosts_seen && i < COUNT_OF(nodes->hosts); i++) {
        if (text_same(nodes->hosts[i], host)) {
            return true;
        }
    }
    return false;
}

void node_origins_set(NodeOrigins *nodes, const BaseUrl *urls, uint32_t count) {
    nodes->count = 0;
    for (const BaseUrl *url = urls; url < urls + count; url++) {
        uint32_t same = 0;
        while (same < nodes->count && !origin_equal(&nodes->current[same], &url->origin)) {
            same++;
        }
        if (same == nodes->count) {
            nodes->current[nodes->count++] = url->origin;
        }
        const char *host = url->origin.endpoint.host;
        if (!node_origins_have_host(nodes, host)) {
            text_copy(nodes->hosts[nodes->hosts_seen++ % COUNT_OF(nodes->hosts)], HOST_CAPACITY, host);
        }
    }
}

void node_origins_write_sources(const NodeOrigins *nodes, const Origin *addressed, char out[MAX_POLICY_SOURCES]) {
    bool fits = text_copy(out, MAX_POLICY_SOURCES, "");
    for (uint32_t i = 0; i < nodes->count && fits; i++) {
        Origin origin = nodes->current[i];
        char *host = origin.endpoint.host;
        if (host[0] == '\0') {
            text_copy(host, HOST_CAPACITY, addressed->endpoint.host);
        }
        if (origin_equal(&origin, addressed)) {
            continue;
        }
        /* A policy has no way to write an IPv6 address or an underscore, so only the port can be held to. */
        if (strpbrk(host, ":_") != NULL) {
            text_copy(host, HOST_CAPACITY, "*");
        }
        fits = text_append(out, MAX_POLICY_SOURCES, " ws%s", origin_format(&origin).text + strlen("http"));
    }
    if (!fits) {
        text_copy(out, MAX_POLICY_SOURCES, " ws: wss:");
    }
}
