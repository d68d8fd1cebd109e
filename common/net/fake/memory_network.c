#include "common/net/fake/memory_network.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/map.h"
#include "common/base/memory.h"

enum {
    FIRST_FREE_PORT = 32768,
    MAX_WAITING = 16384, /* datagrams in one socket; more are lost, as from a full buffer */
};

typedef struct Queued Queued;
struct Queued {
    Queued *next;
    Address from;
    size_t size;
    uint8_t data[];
};

typedef struct MemorySocket {
    Socket socket;
    struct MemorySocket *next; /* another host's, with the same port */
    const MemoryHost *host;
    Queued *first;
    Queued *last;
    size_t waiting;
} MemorySocket;

struct MemoryNetwork {
    Map sockets; /* by port */
    uint16_t last_port;
};

static MemorySocket *find_socket(const MemoryNetwork *memory, Address address) {
    MemorySocket *found = map_get(&memory->sockets, address.port);
    while (found != NULL && !ip_equal(found->host->ip, address.ip)) {
        found = found->next;
    }
    return found;
}

static void memory_send(Socket *socket, const Datagram *datagram, Micros now) {
    (void)now;
    const MemoryHost *host = ((MemorySocket *)socket)->host;
    MemorySocket *to = find_socket(host->memory, datagram->address);
    if (to == NULL || to->waiting == MAX_WAITING) {
        return;
    }
    Queued *queued = memory_new(1, sizeof *queued + datagram->size);
    queued->from = (Address){host->ip, socket->address.port};
    queued->size = datagram->size;
    memcpy(queued->data, datagram->data, datagram->size);
    *(to->first == NULL ? &to->first : &to->last->next) = queued;
    to->last = queued;
    to->waiting++;
}

static bool memory_receive(Socket *socket, Datagram *datagram, Micros now) {
    (void)now;
    MemorySocket *own = (MemorySocket *)socket;
    Queued *queued = own->first;
    if (queued == NULL) {
        return false;
    }
    own->first = queued->next;
    own->waiting--;
    datagram->address = queued->from;
    datagram->local = IP_ANY;
    datagram->size = queued->size;
    memcpy(datagram->data, queued->data, queued->size);
    free(queued);
    return true;
}

static void memory_close(Socket *socket) {
    Datagram unread;
    while (memory_receive(socket, &unread, 0)) {
    }
    MemorySocket *own = (MemorySocket *)socket;
    Map *sockets = &own->host->memory->sockets;
    MemorySocket *first = map_get(sockets, socket->address.port);
    MemorySocket **place = &first;
    while (*place != own) {
        place = &(*place)->next;
    }
    *place = own->next;
    if (first != NULL) {
        map_put(sockets, socket->address.port, first);
    } else {
        map_remove(sockets, socket->address.port);
    }
    free(socket);
}

static Socket *memory_open(Network *network, Address address, size_t buffer_bytes, Error *error) {
    const MemoryHost *host = (MemoryHost *)network;
    MemoryNetwork *memory = host->memory;
    uint16_t port = address.port;
    for (uint32_t tries = 0; port == 0 && tries < FIRST_FREE_PORT; tries++) {
        memory->last_port = (uint16_t)((memory->last_port + 1U) | FIRST_FREE_PORT);
        port = map_get(&memory->sockets, memory->last_port) == NULL ? memory->last_port : 0;
    }
    if (port == 0 || find_socket(memory, (Address){host->ip, port}) != NULL) {
        error_format(error, "Port %u is already in use.", port);
        return NULL;
    }
    MemorySocket *own = memory_new(1, sizeof *own);
    own->host = host;
    own->next = map_get(&memory->sockets, port);
    own->socket = (Socket){.send = memory_send,
                           .receive = memory_receive,
                           .close = memory_close,
                           .address = {host->ip, port},
                           .buffer_bytes = buffer_bytes};
    map_put(&memory->sockets, port, own);
    return &own->socket;
}

MemoryNetwork *memory_network_create(void) {
    return memory_new(1, sizeof(MemoryNetwork));
}

void memory_network_destroy(MemoryNetwork *memory) {
    map_free(&memory->sockets);
    free(memory);
}

MemoryHost memory_network_host(MemoryNetwork *memory, Ip ip) {
    return (MemoryHost){.network = {.open = memory_open}, .memory = memory, .ip = ip};
}
