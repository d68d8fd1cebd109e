/* TCP, for what the HTTP library leaves to us. Sockets are the system's descriptors, and none of them blocks. */
#pragma once

#include "common/base/bytes.h"
#include "common/base/os/address.h"

/* Port 0 takes any free one, and `address` is then given the port that was bound. */
bool tcp_listen(Address *address, int *descriptor, Error *error);
/* Begins to connect. Until it has, the socket takes no bytes. POSIX only. */
bool tcp_connect(Address address, int *descriptor, Error *error);
void tcp_close(int descriptor);

/* Whether one could listen there now. */
bool tcp_is_free(Address address);

/* IP_ANY if the other end has already gone. */
Ip tcp_peer_ip(int descriptor);
/* Ends the conversation, and leaves the descriptor for its owner to close. */
void tcp_hang_up(int descriptor);
/* Small writes go out at once, and the system holds about `buffer_bytes` for a peer that does not read. */
void tcp_set_interactive(int descriptor, int buffer_bytes);

/* Each gives how many bytes it moved, which may be 0, and is false once the connection has ended. */
bool tcp_send(int descriptor, Bytes bytes, size_t *sent);
bool tcp_receive(int descriptor, uint8_t *buffer, size_t capacity, size_t *received);

/* Finds which of many sockets have bytes to read, or have ended, in one system call. */
typedef struct TcpPoll TcpPoll;

TcpPoll *tcp_poll_create(uint32_t capacity);
void tcp_poll_destroy(TcpPoll *set);
void tcp_poll_watch(TcpPoll *set, uint32_t index, int descriptor);
/* Looks at the first `count`, without waiting. */
void tcp_poll_check(TcpPoll *set, uint32_t count);
bool tcp_poll_is_ready(const TcpPoll *set, uint32_t index);
