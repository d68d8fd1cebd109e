#include "common/net/transport/enet_platform.h"

#include <enet/enet.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/bytes.h"
#include "common/base/memory.h"

/* ENet makes three small allocations for each message, hundreds of them in a tick, and frees them all at its end. That
 * is more than malloc() keeps at hand, so the port keeps them for the next tick. A sanitizer should see each one. */
enum {
#ifdef FLAPRACE_SANITIZED
    SMALL_BLOCK_SIZE = 0,
#else
    SMALL_BLOCK_SIZE = 128,
#endif
};

union EnetBlock {
    EnetBlock *next; /* while it is spare */
    bool is_small;
    max_align_t alignment;
};

static _Thread_local EnetPort *current;

void enet_port_select(EnetPort *port) {
    current = port;
}

void enet_port_send(EnetPort *port, const Datagram *datagram) {
    port->bytes_sent += datagram_wire_size(datagram);
    port->socket->send(port->socket, datagram, port->now);
}

void enet_port_close(EnetPort *port) {
    while (port->spare_blocks != NULL) {
        EnetBlock *block = port->spare_blocks;
        port->spare_blocks = block->next;
        free(block);
    }
    port->socket->close(port->socket);
}

void *enet_malloc(size_t size) {
    const bool is_small = size <= SMALL_BLOCK_SIZE;
    EnetBlock *block = is_small ? current->spare_blocks : NULL;
    if (block != NULL) {
        current->spare_blocks = block->next;
    } else {
        block = memory_new(1, sizeof *block + (is_small ? SMALL_BLOCK_SIZE : size));
    }
    block->is_small = is_small;
    return block + 1;
}

void enet_free(void *memory) {
    EnetBlock *block = memory != NULL ? (EnetBlock *)memory - 1 : NULL;
    if (block != NULL && block->is_small) {
        block->next = current->spare_blocks;
        current->spare_blocks = block;
    } else {
        free(block);
    }
}

int enet_socket_send(ENetSocket socket, const ENetAddress *address, const ENetBuffer *buffers, size_t count) {
    (void)socket;
    Datagram datagram;
    datagram.address = current->routes[address->host - 1].remote;
    datagram.local = current->routes[address->host - 1].local;
    datagram.stream = current->routes[address->host - 1].stream;
    datagram.size = 0;
    for (size_t i = 0; i < count; i++) {
        if (buffers[i].dataLength > sizeof datagram.data - datagram.size) {
            return 0;
        }
        memcpy(datagram.data + datagram.size, buffers[i].data, buffers[i].dataLength);
        datagram.size += buffers[i].dataLength;
    }
    enet_port_send(current, &datagram);
    return (int)datagram.size;
}

/* The slot that a datagram names, if it comes from there; for a CONNECT, the one that ENet is about to take. Or 0. */
static uint32_t find_slot(EnetPort *port, const Datagram *datagram) {
    const ENetHost *host = port->host;
    uint32_t peer = (uint32_t)bytes_get(datagram->data, 2) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (peer != ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        const bool is_from_there = peer < host->peerCount && port->routes[peer].stream == datagram->stream &&
                                   address_equal(port->routes[peer].remote, datagram->address);
        return is_from_there ? peer + 1 : 0;
    }
    for (peer = 0; peer < host->peerCount; peer++) {
        if (host->peers[peer].state == ENET_PEER_STATE_DISCONNECTED) {
            port->routes[peer] = (Route){datagram->address, datagram->local, datagram->stream};
            return peer + 1;
        }
    }
    return 0;
}

int enet_socket_receive(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers, size_t count) {
    (void)socket;
    (void)count;
    EnetPort *port = current;
    Datagram datagram;
    datagram.stream = 0; /* which a socket that knows of no streams may leave as it is */
    while (!port->drained && port->reads_left > 0 && port->socket->receive(port->socket, &datagram, port->now)) {
        port->reads_left--;
        port->bytes_received += datagram_wire_size(&datagram);
        const uint32_t slot = port->screen(port->context, &datagram) ? find_slot(port, &datagram) : 0;
        if (slot != 0) {
            *address = (ENetAddress){.host = slot};
            memcpy(buffers[0].data, datagram.data, datagram.size);
            return (int)datagram.size;
        }
    }
    port->drained = port->reads_left > 0;
    return 0;
}

enet_uint32 enet_time_get(void) {
    return (enet_uint32)(current->now / MILLISECONDS(1));
}

enet_uint32 enet_host_random_seed(void) {
    return current->seed;
}

/* The port's socket is opened, set up and closed by its owner, so ENet's own is only a number. */

ENetSocket enet_socket_create(ENetSocketType type) {
    (void)type;
    current->in_effect = true;
    return 0;
}

void enet_socket_destroy(ENetSocket socket) {
    (void)socket;
}

int enet_socket_set_option(ENetSocket socket, ENetSocketOption option, int value) {
    (void)socket;
    (void)option;
    (void)value;
    return 0;
}

/* Never reached, since links do not set up, bind or wait through ENet. Its core names them, so a link needs them. */

int enet_initialize(void) {
    return 0;
}

int enet_socket_bind(ENetSocket socket, const ENetAddress *address) {
    (void)socket;
    (void)address;
    return -1;
}

int enet_socket_get_address(ENetSocket socket, ENetAddress *address) {
    (void)socket;
    (void)address;
    return -1;
}

int enet_socket_wait(ENetSocket socket, enet_uint32 *condition, enet_uint32 timeout) {
    (void)socket;
    (void)timeout;
    *condition = ENET_SOCKET_WAIT_NONE;
    return 0;
}
