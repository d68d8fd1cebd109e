#include "common/base/os/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/os/posix/udp.h"

static void udp_send(Socket *socket, const Datagram *datagram, Micros now) {
    (void)now;
    const struct sockaddr_in to = to_system(datagram->address);
    sendto(((UdpSocket *)socket)->descriptor, datagram->data, datagram->size, 0, (const struct sockaddr *)&to,
           sizeof to);
}

static bool udp_receive(Socket *socket, Datagram *datagram, Micros now) {
    (void)now;
    struct sockaddr_in from = {0};
    struct iovec buffer = {.iov_base = datagram->data, .iov_len = sizeof datagram->data};
    struct msghdr message = {.msg_name = &from, .msg_namelen = sizeof from, .msg_iov = &buffer, .msg_iovlen = 1};
    const ssize_t size = recvmsg(((UdpSocket *)socket)->descriptor, &message, 0);
    if (size < 0) {
        return false;
    }
    datagram->address = from_system(&from);
    datagram->size = (message.msg_flags & MSG_TRUNC) != 0 ? 0 : (size_t)size;
    return true;
}

static void udp_close(Socket *socket) {
    close(((UdpSocket *)socket)->descriptor);
    free(socket);
}

static size_t request_buffers(int descriptor, size_t wanted) {
    int size = (int)wanted;
    socklen_t length = sizeof size;
    setsockopt(descriptor, SOL_SOCKET, SO_SNDBUF, &size, length);
    setsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &size, length);
    getsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &size, &length);
#ifdef __linux__
    size /= 2; /* Linux reports twice what it granted, the rest being its bookkeeping */
#endif
    return (size_t)size;
}

static void explain_bind_failure(Address address, int cause, Error *error) {
    if (cause == EADDRINUSE) {
        error_format(error, "UDP port %u is already in use. Stop the program that has it, or choose another port.",
                     address.port);
    } else {
        error_format(error, "Cannot listen on %s: %s.", address_format(address).text,
                     cause == EADDRNOTAVAIL ? "this machine has no such address" : strerror(cause));
    }
}

static Socket *udp_open(Network *network, Address address, size_t buffer_bytes, Error *error) {
    (void)network;
    const int descriptor = socket(AF_INET, SOCK_DGRAM, 0);
    if (descriptor < 0) {
        error_format(error, "Cannot open a UDP socket: %s.", strerror(errno));
        return NULL;
    }
    struct sockaddr_in local = to_system(address);
    socklen_t length = sizeof local;
    if (fcntl(descriptor, F_SETFL, O_NONBLOCK) != 0 || fcntl(descriptor, F_SETFD, FD_CLOEXEC) != 0 ||
        bind(descriptor, (struct sockaddr *)&local, length) != 0 ||
        getsockname(descriptor, (struct sockaddr *)&local, &length) != 0) {
        explain_bind_failure(address, errno, error);
        close(descriptor);
        return NULL;
    }
    /* For finding servers on the local network. */
    setsockopt(descriptor, SOL_SOCKET, SO_BROADCAST, &(int){1}, sizeof(int));
    UdpSocket *udp = memory_new(1, sizeof *udp);
    udp->descriptor = descriptor;
    udp->socket = (Socket){.send = udp_send,
                           .receive = udp_receive,
                           .close = udp_close,
                           .address = from_system(&local),
                           .buffer_bytes = buffer_bytes > 0 ? request_buffers(descriptor, buffer_bytes) : 0};
    return &udp->socket;
}

Network network_udp(void) {
    return (Network){.open = udp_open};
}

bool endpoint_resolve(const Endpoint *endpoint, Address *address, Error *error) {
    address->port = endpoint->port;
    if (ip_parse(endpoint->host, &address->ip)) {
        return true;
    }
    const struct addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    const int failure = getaddrinfo(endpoint->host, NULL, &hints, &found);
    if (failure != 0) {
        return FAIL(error, "Cannot find an IPv4 address for %s: %s.", endpoint->host, gai_strerror(failure));
    }
    struct sockaddr_in first;
    memcpy(&first, found->ai_addr, sizeof first);
    address->ip = from_system(&first).ip;
    freeaddrinfo(found);
    return true;
}
