#include "common/base/os/interfaces.h"

enum {
    FEWEST_BITS = 8,
};

void interfaces_add(Interfaces *interfaces, Interface entry) {
    if (ip_is_v4(entry.ip) && interfaces->count < MAX_INTERFACES) {
        interfaces->items[interfaces->count++] = entry;
    } else if (!ip_is_v4(entry.ip) && entry.kind == INTERFACE_LOCAL && ip_scope(entry.ip) == SCOPE_INTERNET) {
        interfaces->public_ipv6 = entry.ip;
    }
}

/* 169.254/16, which an interface gives itself when no router gives it anything. */
static bool is_self_assigned(Ip ip) {
    return ip_range_contains(ip_range_of(IPV4(169, 254, 0, 0), 16), ip);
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

bool interface_broadcast(const Interface *entry, Ip *ip) {
    *ip = ip_range_last(ip_range_of(entry->ip, entry->bits));
    return entry->bits >= FEWEST_BITS && entry->bits < 31;
}

bool interface_reaches(const Interface *entry, Ip ip) {
    /* Some tunnels claim the whole internet as their network. */
    return entry->bits >= FEWEST_BITS && ip_range_contains(ip_range_of(entry->ip, entry->bits), ip);
}

bool interfaces_reach(const Interfaces *interfaces, Ip ip) {
    for (size_t i = 0; i < interfaces->count; i++) {
        if (interface_reaches(&interfaces->items[i], ip)) {
            return true;
        }
    }
    return ip_is_loopback(ip);
}
