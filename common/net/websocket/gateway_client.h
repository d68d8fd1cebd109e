/* A Network that reaches one server through its gateway, as a browser does, for the load tool and the tests. Each
 * socket is one WebSocket, opened by its first datagram. A failure is silence, as it is on UDP. It has no TLS, and
 * is POSIX only. */
#pragma once

#include "common/base/os/socket.h"
#include "common/net/crypto/entropy.h"

/* It belongs to one thread, and must stay where it is while it has sockets. */
typedef struct {
    Network network;
    /* The gateway's TCP port. It stands for the front worker too, so a datagram for N ports above it goes to /ws/N. */
    uint16_t port;
    const char *headers; /* more for each request, each line ending in CR LF */
    Entropy entropy;
} GatewayClient;

GatewayClient gateway_client_new(uint16_t port, Entropy entropy);
