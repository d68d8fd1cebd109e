/* The sockets API, as far as it is the same on every system. For the files that call it. */
#pragma once

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#define poll WSAPoll
typedef SOCKET SocketHandle;
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
typedef int SocketHandle;
#endif

#include "common/base/os/address.h"

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} InetAddress;

/* For a socket of that family; an IPv6 one reaches IPv4 too. Returns its length, or 0 if the socket cannot reach it. */
socklen_t inet_from_address(Address address, int family, InetAddress *out);
Address inet_to_address(const struct sockaddr *address);

/* A socket that does not block, bound to `address`, which is then given what was really bound. -1 if that fails, which
 * Windows calls INVALID_SOCKET. */
SocketHandle socket_open_bound(int type, Address *address, Error *error);
