#include "common/base/os/tcp.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/os/posix/udp.h"

struct TcpPoll {
    struct pollfd *entries;
};

bool tcp_listen(Address *address, int *descriptor, Error *error) {
    *descriptor = socket_open_bound(SOCK_STREAM, address, error);
    return *descriptor >= 0;
}

bool tcp_connect(Address address, int *descriptor, Error *error) {
    const int family = ip_is_v4(address.ip) ? AF_INET : AF_INET6;
    InetAddress remote;
    const socklen_t length = inet_from_address(address, family, &remote);
    *descriptor = socket(family, SOCK_STREAM, 0);
    if (*descriptor >= 0 && fcntl(*descriptor, F_SETFL, O_NONBLOCK) == 0 &&
        fcntl(*descriptor, F_SETFD, FD_CLOEXEC) == 0 &&
        (connect(*descriptor, &remote.any, length) == 0 || errno == EINPROGRESS)) {
        return true;
    }
    error_format(error, "Cannot connect to %s: %s.", address_format(address).text, strerror(errno));
    if (*descriptor >= 0) {
        close(*descriptor);
    }
    return false;
}

void tcp_close(int descriptor) {
    close(descriptor);
}

Ip tcp_peer_ip(int descriptor) {
    InetAddress peer;
    return getpeername(descriptor, &peer.any, &(socklen_t){sizeof peer}) == 0 ? inet_to_address(&peer.any).ip : IP_ANY;
}

void tcp_hang_up(int descriptor) {
    shutdown(descriptor, SHUT_RDWR);
}

void tcp_set_interactive(int descriptor, int buffer_bytes) {
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(descriptor, SOL_SOCKET, SO_SNDBUF, &buffer_bytes, sizeof buffer_bytes);
}

/* macOS says ENOTCONN while a socket is still connecting. */
static bool is_worth_retrying(void) {
    return errno == EAGAIN || errno == EINTR || errno == ENOTCONN;
}

bool tcp_send(int descriptor, Bytes bytes, size_t *sent) {
    const ssize_t count = send(descriptor, bytes.data, bytes.size, MSG_NOSIGNAL);
    *sent = count > 0 ? (size_t)count : 0;
    return count >= 0 || is_worth_retrying();
}

bool tcp_receive(int descriptor, uint8_t *buffer, size_t capacity, size_t *received) {
    const ssize_t count = recv(descriptor, buffer, capacity, 0);
    *received = count > 0 ? (size_t)count : 0;
    return count > 0 || (count < 0 && is_worth_retrying());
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
    set->entries[index] = (struct pollfd){.fd = descriptor, .events = POLLIN};
}

void tcp_poll_check(TcpPoll *set, uint32_t count) {
    poll(set->entries, count, 0);
}

bool tcp_poll_is_ready(const TcpPoll *set, uint32_t index) {
    return set->entries[index].revents != 0;
}
