/* A network inside the process: a datagram is in its receiver's queue as soon as it is sent. Solo play runs on it,
 * and so do tests. It and all its sockets belong to one thread. */
#pragma once

#include "common/base/os/socket.h"

typedef struct MemoryNetwork MemoryNetwork;

/* One machine on it. Changing `ip` moves its sockets too, as when a phone leaves the house. */
typedef struct {
    Network network;
    MemoryNetwork *memory;
    Ip ip;
} MemoryHost;

MemoryNetwork *memory_network_create(void);

/* After its sockets are closed. */
void memory_network_destroy(MemoryNetwork *memory);

/* The host must stay where it is while it has sockets. */
MemoryHost memory_network_host(MemoryNetwork *memory, Ip ip);
