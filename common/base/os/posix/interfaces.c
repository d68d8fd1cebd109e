#include "common/base/os/interfaces.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <string.h>

#include "common/base/memory.h"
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
    return entry->ifa_addr != NULL && entry->ifa_netmask != NULL && entry->ifa_addr->sa_family == AF_INET &&
           (entry->ifa_flags & (wanted | IFF_LOOPBACK)) == wanted;
}

static uint32_t ip_of(const struct sockaddr *address) {
    uint32_t ip = 0;
    memcpy(&ip, (const char *)address + offsetof(struct sockaddr_in, sin_addr), sizeof ip);
    return ntohl(ip);
}

Interfaces interfaces_list(void) {
    Interfaces interfaces = {0};
    struct ifaddrs *first = NULL;
    if (getifaddrs(&first) != 0) {
        return interfaces;
    }
    for (const struct ifaddrs *entry = first; entry != NULL && interfaces.count < MAX_INTERFACES;
         entry = entry->ifa_next) {
        if (is_usable(entry)) {
            interfaces.items[interfaces.count++] =
                (Interface){kind_of(entry), ip_of(entry->ifa_addr), ip_of(entry->ifa_netmask)};
        }
    }
    freeifaddrs(first);
    return interfaces;
}
