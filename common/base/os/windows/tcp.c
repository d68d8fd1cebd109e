#include "common/base/os/tcp.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/os/windows/bound.h"

/* A SOCKET is as wide as a pointer, but only its low 32 bits count, so it can be kept in an int. */

struct TcpPoll {
    WSAPOLLFD *entries;
};

bool tcp_listen(Address *address, int *descriptor, Error *error) {
    const SOCKET handle = socket_open_bound(SOCK_STREAM, address, error);
    *descriptor = (int)handle;
    return handle != INVALID_SOCKET;
}

void tcp_close(int descriptor) {
    closesocket((SOCKET)descriptor);
}

Ip tcp_peer_ip(int descriptor) {
    InetAddress peer;
    return getpeername((SOCKET)descriptor, &peer.any, &(int){sizeof peer}) == 0 ? inet_to_address(&peer.any).ip
                                                                                : IP_ANY;
}

void tcp_hang_up(int descriptor) {
    shutdown((SOCKET)descriptor, SD_BOTH);
}

void tcp_set_interactive(int descriptor, int buffer_bytes) {
    ioctlsocket((SOCKET)descriptor, (long)FIONBIO, &(u_long){TRUE});
    setsockopt((SOCKET)descriptor, IPPROTO_TCP, TCP_NODELAY, (const char *)&(DWORD){TRUE}, sizeof(DWORD));
    setsockopt((SOCKET)descriptor, SOL_SOCKET, SO_SNDBUF, (const char *)&buffer_bytes, sizeof buffer_bytes);
}

bool tcp_send(int descriptor, Bytes bytes, size_t *sent) {
    const int count = send((SOCKET)descriptor, (const char *)bytes.data, (int)bytes.size, 0);
    *sent = count > 0 ? (size_t)count : 0;
    return count >= 0 || WSAGetLastError() == WSAEWOULDBLOCK;
}

bool tcp_receive(int descriptor, uint8_t *buffer, size_t capacity, size_t *received) {
    const int count = recv((SOCKET)descriptor, (char *)buffer, (int)capacity, 0);
    *received = count > 0 ? (size_t)count : 0;
    return count > 0 || (count < 0 && WSAGetLastError() == WSAEWOULDBLOCK);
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
    set->entries[index] = (WSAPOLLFD){.fd = (SOCKET)descriptor, .events = POLLRDNORM};
}

void tcp_poll_check(TcpPoll *set, uint32_t count) {
    WSAPoll(set->entries, count, 0);
}

bool tcp_poll_is_ready(const TcpPoll *set, uint32_t index) {
    return set->entries[index].revents != 0;
}
