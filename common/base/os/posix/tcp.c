#include "common/base/os/tcp.h"

#include "common/base/os/posix/udp.h"

bool tcp_listen(Address *address, int *descriptor, Error *error) {
    *descriptor = socket_open_bound(SOCK_STREAM, address, error);
    return *descriptor >= 0;
}

Ip tcp_peer_ip(int descriptor) {
    InetAddress peer;
    return getpeername(descriptor, &peer.any, &(socklen_t){sizeof peer}) == 0 ? inet_to_address(&peer.any).ip : IP_ANY;
}

void tcp_hang_up(int descriptor) {
    shutdown(descriptor, SHUT_RDWR);
}
