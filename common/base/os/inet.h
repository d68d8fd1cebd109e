/* Addresses as the sockets API has them, which is the same on every system. For the files that call it. */
#pragma once

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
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
