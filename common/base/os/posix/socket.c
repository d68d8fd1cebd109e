#include "common/base/os/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/os/posix/udp.h"

static void set_control(struct msghdr *header, Envelope *envelope, int level, int type, const void *value,
                        size_t size) {
    header->msg_control = envelope->control;
    header->msg_controllen = CMSG_SPACE(size);
    memset(envelope->control, 0, CMSG_SPACE(size));
    struct cmsghdr *control = (struct cmsghdr *)envelope->control;
    *control = (struct cmsghdr){.cmsg_len = CMSG_LEN(size), .cmsg_level = level, .cmsg_type = type};
    memcpy(CMSG_DATA(control), value, size);
}

struct msghdr udp_header_to_send(const UdpSocket *udp, Envelope *envelope, const Datagram *datagram) {
    envelope->buffer = (struct iovec){.iov_base = (void *)datagram->data, .iov_len = datagram->size};
    struct msghdr header = {.msg_name = &envelope->address,
                            .msg_namelen = inet_from_address(datagram->address, udp->family, &envelope->address),
                            .msg_iov = &envelope->buffer,
                            .msg_iovlen = 1};
    if (ip_is_any(datagram->local)) {
        return header;
    }
    InetAddress local;
    if (ip_is_v4(datagram->local)) {
        inet_from_address((Address){datagram->local, 0}, AF_INET, &local);
        const struct in_pktinfo from = {.ipi_spec_dst = local.v4.sin_addr};
        set_control(&header, envelope, IPPROTO_IP, IP_PKTINFO, &from, sizeof from);
    } else {
        inet_from_address((Address){datagram->local, 0}, AF_INET6, &local);
        const struct in6_pktinfo from = {.ipi6_addr = local.v6.sin6_addr};
        set_control(&header, envelope, IPPROTO_IPV6, IPV6_PKTINFO, &from, sizeof from);
    }
    return header;
}

struct msghdr udp_header_to_receive(Envelope *envelope, Datagram *datagram) {
    envelope->buffer = (struct iovec){.iov_base = datagram->data, .iov_len = sizeof datagram->data};
    return (struct msghdr){.msg_name = &envelope->address,
                           .msg_namelen = sizeof envelope->address,
                           .msg_iov = &envelope->buffer,
                           .msg_iovlen = 1,
                           .msg_control = envelope->control,
                           .msg_controllen = sizeof envelope->control};
}

/* For IPv4 only IP_PKTINFO will do: after a broadcast, the other names an address that nothing can be sent from. */
void udp_read_header(struct msghdr *header, size_t size, Datagram *datagram) {
    datagram->address = inet_to_address(header->msg_name);
    datagram->size = ((uint32_t)header->msg_flags & MSG_TRUNC) != 0 ? 0 : size;
    datagram->local = IP_ANY;
    datagram->stream = 0;
    for (struct cmsghdr *control = CMSG_FIRSTHDR(header); control != NULL; control = CMSG_NXTHDR(header, control)) {
        if (control->cmsg_level == IPPROTO_IP && control->cmsg_type == IP_PKTINFO) {
            struct in_pktinfo to;
            memcpy(&to, CMSG_DATA(control), sizeof to);
            datagram->local = ip_from_v4(ntohl(to.ipi_spec_dst.s_addr));
        } else if (control->cmsg_level == IPPROTO_IPV6 && control->cmsg_type == IPV6_PKTINFO &&
                   !ip_is_v4(datagram->address.ip)) {
            memcpy(datagram->local.bytes, CMSG_DATA(control) + offsetof(struct in6_pktinfo, ipi6_addr), sizeof(Ip));
        }
    }
}

static void udp_send(Socket *socket, const Datagram *datagram, Micros now) {
    (void)now;
    Envelope envelope;
    const struct msghdr header = udp_header_to_send((UdpSocket *)socket, &envelope, datagram);
    sendmsg(((UdpSocket *)socket)->descriptor, &header, 0);
}

static bool udp_receive(Socket *socket, Datagram *datagram, Micros now) {
    (void)now;
    Envelope envelope;
    struct msghdr header = udp_header_to_receive(&envelope, datagram);
    const ssize_t size = recvmsg(((UdpSocket *)socket)->descriptor, &header, 0);
    if (size >= 0) {
        udp_read_header(&header, (size_t)size, datagram);
    }
    return size >= 0;
}

static void udp_wait(Socket *socket, Micros timeout) {
    poll(&(struct pollfd){.fd = ((UdpSocket *)socket)->descriptor, .events = POLLIN}, 1,
         (int)(timeout / MILLISECONDS(1)));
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

static void set_option(int descriptor, int level, int option, int value) {
    setsockopt(descriptor, level, option, &value, sizeof value);
}

SocketHandle socket_open_bound(int type, Address *address, Error *error) {
    int family = ip_is_v4(address->ip) ? AF_INET : AF_INET6;
    int descriptor = socket(family, type, 0);
    if (descriptor < 0 && ip_is_any(address->ip)) {
        family = AF_INET;
        descriptor = socket(family, type, 0);
    }
    if (descriptor >= 0) {
        set_option(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, 0);
        /* So that a restart need not wait for the last run's connections to fade. */
        set_option(descriptor, SOL_SOCKET, SO_REUSEADDR, type == SOCK_STREAM ? 1 : 0);
    }
    InetAddress local;
    socklen_t length = inet_from_address(*address, family, &local);
    if (descriptor >= 0 && fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0 && fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 &&
        bind(descriptor, &local.any, length) == 0 && (type != SOCK_STREAM || listen(descriptor, SOMAXCONN) == 0) &&
        getsockname(descriptor, &local.any, &length) == 0) {
        *address = inet_to_address(&local.any);
        return descriptor;
    }
    if (descriptor >= 0 && errno == EADDRINUSE) {
        error_format(error, "%s port %u is already in use.%s", type == SOCK_STREAM ? "TCP" : "UDP", address->port,
                     type == SOCK_STREAM ? "" : " Stop the program that has it, or choose another port.");
    } else {
        error_format(error, "Cannot listen on %s: %s.", address_format(*address).text,
                     errno == EADDRNOTAVAIL ? "this machine has no such address" : strerror(errno));
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
    return -1;
}

static Socket *udp_open(Network *network, Address address, size_t buffer_bytes, Error *error) {
    (void)network;
    const bool answers_at_any_address = ip_is_any(address.ip);
    const int descriptor = socket_open_bound(SOCK_DGRAM, &address, error);
    if (descriptor < 0) {
        return NULL;
    }
    set_option(descriptor, SOL_SOCKET, SO_BROADCAST, 1); /* for finding servers on the local network */
    set_option(descriptor, IPPROTO_IP, IP_PKTINFO, answers_at_any_address);
    set_option(descriptor, IPPROTO_IPV6, IPV6_RECVPKTINFO, answers_at_any_address);
    UdpSocket *udp = memory_new(1, sizeof *udp);
    udp->descriptor = descriptor;
    udp->family = ip_is_v4(address.ip) ? AF_INET : AF_INET6;
    udp->socket = (Socket){.send = udp_send,
                           .receive = udp_receive,
                           .wait = udp_wait,
                           .close = udp_close,
                           .address = address,
                           .buffer_bytes = buffer_bytes > 0 ? request_buffers(descriptor, buffer_bytes) : 0};
    return &udp->socket;
}

Network network_udp(void) {
    return (Network){.open = udp_open};
}
