/* The little of TCP that the server's web side needs beyond its HTTP library. Sockets are the system's descriptors. */
#pragma once

#include "common/base/os/address.h"

/* Port 0 takes any free one, and `address` is then given the port that was bound. */
bool tcp_listen(Address *address, int *descriptor, Error *error);

/* IP_ANY if the other end has already gone. */
uint32_t tcp_peer_ip(int descriptor);

/* One address of an X-Forwarded-For header, with or without its port. An IPv6 one gives a number in 240/4, which no
 * IPv4 host has, that is the same for all of its /64. IP_ANY if it is no address. */
uint32_t tcp_forwarded_ip(const char *text);

/* Ends the conversation, and leaves the descriptor for its owner to close. */
void tcp_hang_up(int descriptor);
