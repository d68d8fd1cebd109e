#include "server/ops/web/visitors.h"

#include "common/base/memory.h"
#include "common/base/tcp.h"

static bool is_live(const Visitor *visitor) {
    return visitor->open && !visitor->hung_up;
}

static void hang_up(Visitor *visitor) {
    tcp_hang_up(visitor->descriptor);
    visitor->hung_up = true;
}

Visitor *visitors_admit(Visitors *visitors, int descriptor, Micros now) {
    const uint32_t ip = tcp_peer_ip(descriptor);
    Visitor *newcomer = NULL;
    Visitor *stalest = NULL;
    uint32_t live = 0;
    uint32_t from_address = 0;
    for (Visitor *visitor = visitors->slots; visitor < visitors->slots + COUNT_OF(visitors->slots); visitor++) {
        if (!visitor->open) {
            newcomer = visitor;
        } else if (is_live(visitor)) {
            live++;
            from_address += visitor->ip == ip ? 1 : 0;
            stalest = stalest == NULL || visitor->waiting_since < stalest->waiting_since ? visitor : stalest;
        }
    }
    const WebLimits *limits = &visitors->limits;
    if (newcomer == NULL || (from_address >= limits->address_connections && !ip_ranges_contain(&limits->exempt, ip))) {
        tcp_hang_up(descriptor);
        return NULL;
    }
    if (stalest != NULL && live >= limits->connections) {
        hang_up(stalest);
    }
    *newcomer = (Visitor){.open = true, .descriptor = descriptor, .ip = ip, .waiting_since = now};
    return newcomer;
}

bool visitors_take_turn(Visitors *visitors, Visitor *visitor, Micros now) {
    visitor->waiting_since = now;
    const uint32_t hash = (visitor->ip * UINT32_C(2654435761)) >> 16U;
    return ip_ranges_contain(&visitors->limits.exempt, visitor->ip) ||
           allowance_take(&visitors->allowances[hash % VISITOR_ALLOWANCES], visitors->limits.address_requests, now);
}

void visitors_sweep(Visitors *visitors, Micros now) {
    for (Visitor *visitor = visitors->slots; visitor < visitors->slots + COUNT_OF(visitors->slots); visitor++) {
        if (is_live(visitor) && now - visitor->waiting_since > visitors->limits.request_time) {
            hang_up(visitor);
        }
    }
}
