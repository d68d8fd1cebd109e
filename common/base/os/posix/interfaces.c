#include "common/base/os/interfaces.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/inet.h"
#include "common/base/text/text.h"

/* Those that look like a cable in all but name. */
static const struct {
    const char *prefix;
    InterfaceKind kind;
} KNOWN_NAMES[] = {
    {"docker", INTERFACE_VIRTUAL}, {"br-", INTERFACE_VIRTUAL},     {"veth", INTERFACE_VIRTUAL},
    {"virbr", INTERFACE_VIRTUAL},  {"vmnet", INTERFACE_VIRTUAL},   {"vboxnet", INTERFACE_VIRTUAL},
    {"lxc", INTERFACE_VIRTUAL},    {"lxd", INTERFACE_VIRTUAL},     {"podman", INTERFACE_VIRTUAL},
    {"cni", INTERFACE_VIRTUAL},    {"bridge1", INTERFACE_VIRTUAL}, {"zt", INTERFACE_TUNNEL},
    {"feth", INTERFACE_TUNNEL},    {"tap", INTERFACE_TUNNEL},      {"ham", INTERFACE_TUNNEL},
};

static InterfaceKind kind_of(const struct ifaddrs *entry) {
    for (size_t i = 0; i < COUNT_OF(KNOWN_NAMES); i++) {
        if (text_starts_with(entry->ifa_name, KNOWN_NAMES[i].prefix)) {
            return KNOWN_NAMES[i].kind;
        }
    }
    return (entry->ifa_flags & IFF_BROADCAST) != 0 ? INTERFACE_LOCAL : INTERFACE_TUNNEL;
}

static bool is_usable(const struct ifaddrs *entry) {
    const unsigned wanted = IFF_UP | IFF_RUNNING;
    return entry->ifa_addr != NULL && entry->ifa_netmask != NULL &&
           (entry->ifa_addr->sa_family == AF_INET || entry->ifa_addr->sa_family == AF_INET6) &&
           (entry->ifa_flags & (wanted | IFF_LOOPBACK)) == wanted;
}

static uint32_t count_bits(const struct sockaddr *mask) {
    uint32_t bits = 0;
    memcpy(&bits, (const char *)mask + offsetof(struct sockaddr_in, sin_addr), sizeof bits);
    return (uint32_t)__builtin_popcount(bits);
}

Interfaces interfaces_list(void) {
    Interfaces interfaces = {0};
    struct ifaddrs *first = NULL;
    if (getifaddrs(&first) != 0) {
        return interfaces;
    }
    for (const struct ifaddrs *entry = first; entry != NULL; entry = entry->ifa_next) {
        if (is_usable(entry)) {
            interfaces_add(&interfaces, (Interface){kind_of(entry), inet_to_address(entry->ifa_addr).ip,
                                                    count_bits(entry->ifa_netmask)});
        }
    }
    freeifaddrs(first);
    return interfaces;
}
