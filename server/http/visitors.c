#include "server/http/visitors.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/tcp.h"

HttpLimits http_default_limits(uint32_t connections, uint64_t open_files) {
    const uint64_t share = open_files / 8 + 1;
    const uint32_t spare = share < HTTP_SPARE_CONNECTIONS ? (uint32_t)share : HTTP_SPARE_CONNECTIONS;
    return (HttpLimits){.connections = open_files - spare < connections ? (uint32_t)(open_files - spare) : connections,
                        .spare_connections = spare,
                        .address_connections = 64,
                        .address_requests = {.per_minute = 3000, .burst = 1000},
                        .request_time = SECONDS(10)};
}

static bool is_live(const Visitor *visitor) {
    return visitor->open && !visitor->hung_up;
}

static void hang_up(Visitor *visitor) {
    tcp_hang_up(visitor->descriptor);
    visitor->hung_up = true;
}

bool http_limits_trust(const HttpLimits *limits, Ip ip) {
    return ip_is_loopback(ip) || ip_ranges_contain(&limits->proxies, ip);
}

Visitor *visitors_admit(Visitors *visitors, int descriptor, Micros now) {
    const Ip ip = tcp_peer_ip(descriptor);
    Visitor *newcomer = NULL;
    Visitor *stalest = NULL;
    uint32_t live = 0;
    uint32_t from_address = 0;
    for (Visitor *visitor = visitors->slots; visitor < visitors->slots + COUNT_OF(visitors->slots); visitor++) {
        if (!visitor->open) {
            newcomer = visitor;
        } else if (is_live(visitor)) {
            live++;
            from_address += ip_range_contains(ip_subscriber(ip), visitor->ip) ? 1 : 0;
            stalest = stalest == NULL || visitor->waiting_since < stalest->waiting_since ? visitor : stalest;
        }
    }
    const HttpLimits *limits = &visitors->limits;
    if (newcomer == NULL || (from_address >= limits->address_connections && !ip_ranges_contain(&limits->exempt, ip) &&
                             !ip_ranges_contain(&limits->proxies, ip))) {
        tcp_hang_up(descriptor);
        return NULL;
    }
    if (stalest != NULL && live >= limits->connections) {
        hang_up(stalest);
    }
    *newcomer = (Visitor){.open = true, .descriptor = descriptor, .ip = ip, .waiting_since = now};
    return newcomer;
}

/* Back along the hops, for as long as each is a proxy and so is believed about the one before. */
static Ip find_origin(const HttpLimits *limits, Ip ip, char *hops) {
    for (char *comma = NULL; http_limits_trust(limits, ip) && (comma = strrchr(hops, ',')) != NULL; *comma = '\0') {
        Endpoint hop;
        Error ignored;
        if (!endpoint_parse(comma + 1, &hop, &ignored) || !ip_parse(hop.host, &ip)) {
            ip = IP_ANY;
        }
    }
    return ip;
}

bool visitors_take_turn(Visitors *visitors, Visitor *visitor, char *hops, Micros now) {
    visitor->waiting_since = now;
    const Ip ip = find_origin(&visitors->limits, visitor->ip, hops);
    visitor->true_ip = ip;
    const uint64_t hash = ip_subscriber_hash(ip, UINT64_C(0x9E3779B97F4A7C15)) >> 48U;
    return ip_ranges_contain(&visitors->limits.exempt, ip) ||
           allowance_take(&visitors->allowances[hash % VISITOR_ALLOWANCES], visitors->limits.address_requests, now);
}

void visitors_sweep(Visitors *visitors, Micros now) {
    for (Visitor *visitor = visitors->slots; visitor < visitors->slots + COUNT_OF(visitors->slots); visitor++) {
        if (is_live(visitor) && now - visitor->waiting_since > visitors->limits.request_time) {
            hang_up(visitor);
        }
    }
}
