#include "common/base/interfaces.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"

/* Bridges for containers and virtual machines have addresses too, which no friend can reach. */
static int32_t rank_interface(const struct ifaddrs *interface) {
    static const char *const VIRTUAL[] = {"docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxc", "podman", "cni"};
    const unsigned wanted = IFF_UP | IFF_RUNNING;
    if (interface->ifa_addr->sa_family != AF_INET || (interface->ifa_flags & (wanted | IFF_LOOPBACK)) != wanted) {
        return 0;
    }
    for (size_t i = 0; i < COUNT_OF(VIRTUAL); i++) {
        if (text_starts_with(interface->ifa_name, VIRTUAL[i])) {
            return 0;
        }
    }
    return (interface->ifa_flags & IFF_BROADCAST) != 0 ? 2 : 1; /* a local network before a tunnel */
}

bool ip_of_this_machine(uint32_t *ip) {
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0) {
        return false;
    }
    int32_t best = 0;
    for (const struct ifaddrs *interface = interfaces; interface != NULL; interface = interface->ifa_next) {
        if (interface->ifa_addr != NULL && rank_interface(interface) > best) {
            struct sockaddr_in address;
            memcpy(&address, interface->ifa_addr, sizeof address);
            *ip = ntohl(address.sin_addr.s_addr);
            best = rank_interface(interface);
        }
    }
    freeifaddrs(interfaces);
    return best > 0;
}
