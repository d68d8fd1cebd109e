#include "common/base/interfaces.h"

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
    return ~entry->mask > 1;
}

bool ip_of_this_machine(uint32_t *ip) {
    const Interfaces interfaces = interfaces_list();
    const Interface *best = interfaces_find(&interfaces, INTERFACE_LOCAL);
    best = best != NULL ? best : interfaces_find(&interfaces, INTERFACE_TUNNEL);
    if (best != NULL) {
        *ip = best->ip;
    }
    return best != NULL;
}
