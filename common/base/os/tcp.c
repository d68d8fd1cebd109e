/* What is the same on every system. */
#include "common/base/os/tcp.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/os/inet.h"

struct TcpPoll {
    struct pollfd *entries;
};

bool tcp_listen(Address *address, int *descriptor, Error *error) {
    *descriptor = (int)socket_open_bound(SOCK_STREAM, address, error);
    return *descriptor != -1;
}

bool tcp_is_free(Address address) {
    int listener = 0;
    if (!tcp_listen(&address, &listener, &(Error){""})) {
        return false;
    }
    tcp_close(listener);
    return true;
}

Ip tcp_peer_ip(int descriptor) {
    InetAddress peer;
    const bool known = getpeername((SocketHandle)descriptor, &peer.any, &(socklen_t){sizeof peer}) == 0;
    return known ? inet_to_address(&peer.any).ip : IP_ANY;
}

TcpPoll *tcp_poll_create(uint32_t capacity) {
    TcpPoll *set = memory_new(1, sizeof *set);
    set->entries = memory_new(capacity, sizeof *set->entries);
    return set;
}

void tcp_poll_destroy(TcpPoll *set) {
    free(set->entries);
    free(set);
}

void tcp_poll_watch(TcpPoll *set, uint32_t index, int descriptor) {
    set->entries[index] = (struct pollfd){.fd = (SocketHandle)descriptor, .events = POLLRDNORM};
}

void tcp_poll_check(TcpPoll *set, uint32_t count) {
    poll(set->entries, count, 0);
}

bool tcp_poll_is_ready(const TcpPoll *set, uint32_t index) {
    return set->entries[index].revents != 0;
}
