#include "common/base/os/inet.h"

#include <string.h>

#include "common/base/memory.h"

socklen_t inet_from_address(Address address, int family, InetAddress *out) {
    if (family == AF_INET6) {
        out->v6 = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons(address.port)};
        memcpy(&out->v6.sin6_addr, address.ip.bytes, sizeof out->v6.sin6_addr);
        return sizeof out->v6;
    }
    out->v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(address.port)};
    memcpy(&out->v4.sin_addr, address.ip.bytes + 12, sizeof out->v4.sin_addr);
    return ip_is_v4(address.ip) || ip_is_any(address.ip) ? sizeof out->v4 : 0;
}

Address inet_to_address(const struct sockaddr *address) {
    InetAddress copy;
    if (address->sa_family != AF_INET6) {
        memcpy(&copy, address, sizeof copy.v4);
        return (Address){ip_from_v4(ntohl(copy.v4.sin_addr.s_addr)), ntohs(copy.v4.sin_port)};
    }
    memcpy(&copy, address, sizeof copy.v6);
    Address out = {.port = ntohs(copy.v6.sin6_port)};
    memcpy(out.ip.bytes, &copy.v6.sin6_addr, sizeof out.ip.bytes);
    return out;
}

bool endpoint_resolve(const Endpoint *endpoint, AddressList *addresses, Error *error) {
    struct addrinfo *found = NULL;
    const int failure = getaddrinfo(endpoint->host, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found);
    if (failure != 0) {
        return FAIL(error, "Cannot find an address for %s: %s.", endpoint->host, gai_strerror(failure));
    }
    /* The last place goes to the other family, if all before it are of one. */
    addresses->count = 0;
    for (const struct addrinfo *entry = found; entry != NULL && addresses->count < COUNT_OF(addresses->items);
         entry = entry->ai_next) {
        if (addresses->count + 1 < COUNT_OF(addresses->items) || entry->ai_family != found->ai_family) {
            addresses->items[addresses->count++] = (Address){inet_to_address(entry->ai_addr).ip, endpoint->port};
        }
    }
    freeaddrinfo(found);
    return true;
}
