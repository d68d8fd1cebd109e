#include "common/base/os/tcp.h"
#include "common/base/bytes.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

bool tcp_listen(Address *address, int *descriptor, Error *error) {
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0) {
        return FAIL(error, "Cannot open a TCP socket: %s.", strerror(errno));
    }
    struct sockaddr_in local = {.sin_family = AF_INET, .sin_port = htons(address->port)};
    local.sin_addr.s_addr = htonl(address->ip);
    socklen_t length = sizeof local;
    const int reuse = 1; /* so that a restart need not wait for the last run's connections to fade */
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &reuse, sizeof reuse) == 0 &&
        fcntl(listener, F_SETFL, O_NONBLOCK) == 0 && fcntl(listener, F_SETFD, FD_CLOEXEC) == 0 &&
        bind(listener, (struct sockaddr *)&local, length) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, (struct sockaddr *)&local, &length) == 0) {
        address->port = ntohs(local.sin_port);
        *descriptor = listener;
        return true;
    }
    const int cause = errno;
    close(listener);
    if (cause == EADDRINUSE) {
        return FAIL(error, "TCP port %u is already in use.", address->port);
    }
    return FAIL(error, "Cannot listen on %s: %s.", address_format(*address).text,
                cause == EADDRNOTAVAIL ? "this machine has no such address" : strerror(cause));
}

uint32_t tcp_peer_ip(int descriptor) {
    struct sockaddr_in peer = {0};
    socklen_t length = sizeof peer;
    return getpeername(descriptor, (struct sockaddr *)&peer, &length) == 0 ? ntohl(peer.sin_addr.s_addr) : IP_ANY;
}

uint32_t tcp_forwarded_ip(const char *text) {
    char clean[64];
    text_trim(clean, sizeof clean, text);
    char *host = clean + (clean[0] == '[' ? 1 : 0);
    host[strcspn(host, strchr(host, ':') == strrchr(host, ':') ? ":" : "]")] = '\0';
    uint32_t ip = IP_ANY;
    struct in6_addr wide;
    if (ip_parse(host, &ip) || inet_pton(AF_INET6, host, &wide) != 1) {
        return ip;
    }
    if (IN6_IS_ADDR_V4MAPPED(&wide) || IN6_IS_ADDR_LOOPBACK(&wide)) {
        return IN6_IS_ADDR_LOOPBACK(&wide) ? IP_LOOPBACK : (uint32_t)bytes_get(wide.s6_addr + 12, 4);
    }
    return 0xF0000000U | (uint32_t)((bytes_get(wide.s6_addr, 8) * UINT64_C(0x9E3779B97F4A7C15)) >> 36U);
}

void tcp_hang_up(int descriptor) {
    shutdown(descriptor, SHUT_RDWR);
}
