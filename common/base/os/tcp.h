/* The little of TCP that the server's web side needs beyond its HTTP library. Sockets are the system's descriptors. */
#pragma once

#include "common/base/os/address.h"

/* Port 0 takes any free one, and `address` is then given the port that was bound. */
bool tcp_listen(Address *address, int *descriptor, Error *error);

/* IP_ANY if the other end has already gone. */
Ip tcp_peer_ip(int descriptor);

/* Ends the conversation, and leaves the descriptor for its owner to close. */
void tcp_hang_up(int descriptor);
