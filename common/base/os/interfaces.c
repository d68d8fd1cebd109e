#include "common/base/os/interfaces.h"

#include "common/base/os/address.h"

#define WIDEST_MASK UINT32_C(0xFF000000)

/* 169.254/16, which an interface gives itself when no router gives it anything. */
static bool is_self_assigned(uint32_t ip) {
    return ip >> 16U == 0xA9FE;
}

const Interface *interfaces_find(const Interfaces *interfaces, InterfaceKind kind) {
    const Interface *best = NULL;
    for (size_t i = 0; i < interfaces->count; i++) {
        const Interface *entry = &interfaces->items[i];
        if (entry->kind == kind && (best == NULL || (is_self_assigned(best->ip) && !is_self_assigned(entry->ip)))) {
            best = entry;
        }
    }
    return best;
}

bool interface_broadcast(const Interface *entry, uint32_t *ip) {
    *ip = entry->ip | ~entry->mask;
    return entry->mask >= WIDEST_MASK && ~entry->mask > 1;
}

bool interface_reaches(const Interface *entry, uint32_t ip) {
    /* Some tunnels claim the whole internet as their network. */
    return entry->mask >= WIDEST_MASK && (ip & entry->mask) == (entry->ip & entry->mask);
}

bool interfaces_reach(const Interfaces *interfaces, uint32_t ip) {
    for (size_t i = 0; i < interfaces->count; i++) {
        if (interface_reaches(&interfaces->items[i], ip)) {
            return true;
        }
    }
    return ip_is_loopback(ip);
}
