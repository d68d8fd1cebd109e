/* ENet's platform layer, replaced. ENet calls twelve functions for its socket, clock, seed and memory, and a program's
 * own definitions take the place of the library's. With ours, real ENet runs over any Socket and on the caller's clock:
 * in memory for solo play, on a virtual clock in tests, and never on the wall clock, which may step.
 *
 * Those functions carry no pointer, so the link names its port here before each call into ENet. */
#pragma once

#include <enet/enet.h>

#include "common/base/os/socket.h"

typedef union EnetBlock EnetBlock;

/* ENet's own addresses hold only IPv4, so it is given a peer's slot, counted from 1, in their place. */
typedef struct {
    Address remote;
    Ip local;
    uint32_t stream;
} Route;

typedef struct {
    ENetHost *host;
    Route *routes; /* by slot */
    Socket *socket;
    Micros now;
    uint32_t seed;

    /* Sees each datagram first, and returns whether ENet may have it. */
    bool (*screen)(void *context, const Datagram *datagram);
    void *context;

    uint32_t reads_left;
    bool drained;        /* set when the socket is found empty */
    bool in_effect;      /* set when ENet first asks for a socket */
    uint64_t bytes_sent; /* with IP and UDP headers */
    uint64_t bytes_received;

    EnetBlock *spare_blocks;
} EnetPort;

/* For this thread. */
void enet_port_select(EnetPort *port);

void enet_port_send(EnetPort *port, const Datagram *datagram);

/* After its host has gone. */
void enet_port_close(EnetPort *port);
