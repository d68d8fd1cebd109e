/* Datagram sockets, and the networks they are opened on. The machine's UDP is one network; common/net adds one in
 * memory and one that spoils another's traffic. Only `wait` blocks, and a socket belongs to one thread. */
#pragma once

#include "common/base/os/clock.h"
#include "common/base/os/origin.h"

enum {
    DATAGRAM_MAX_SIZE = 1200, /* fits any path that carries IPv6 or a VPN */
};

typedef struct {
    Address address; /* where it goes, or where it came from */
    Ip local;        /* this machine's address that it came to, or must go from; IP_ANY leaves that to the system */
    uint32_t stream; /* 0, unless it comes or goes by one of a server's WebSockets: then that one's number */
    /* For the first that a client sends by a WebSocket: where to open that, or NULL for its network's own gateway. */
    const BaseUrl *gateway;
    size_t size;
    uint8_t data[DATAGRAM_MAX_SIZE];
} Datagram;

/* With its IP and UDP headers. */
static inline size_t datagram_wire_size(const Datagram *datagram) {
    return datagram->size + (ip_is_v4(datagram->address.ip) ? 28 : 48);
}

typedef struct Socket Socket;
struct Socket {
    /* A datagram that cannot be sent is lost, as it might be anywhere on its way. */
    void (*send)(Socket *socket, const Datagram *datagram, Micros now);
    /* False when nothing is waiting. An oversized datagram arrives empty. */
    bool (*receive)(Socket *socket, Datagram *datagram, Micros now);
    /* NULL, unless the socket holds back what is sent until this is called. */
    void (*flush)(Socket *socket);
    /* Returns when something has come, or after `timeout`. NULL unless the socket is the machine's own. */
    void (*wait)(Socket *socket, Micros timeout);
    void (*close)(Socket *socket);
    Address address;     /* with the port that was really bound */
    size_t buffer_bytes; /* the receive buffer that was granted, of what was asked for */
};

typedef struct Network Network;
struct Network {
    /* IP_ANY takes both families, or the one that the machine has. Port 0 takes any free port, and 0 `buffer_bytes` the
     * default buffer. */
    Socket *(*open)(Network *network, Address address, size_t buffer_bytes, Error *error);
};

Network network_udp(void);

/* For a busy server: its sockets move many datagrams in each system call where the system can. POSIX only. */
Network network_udp_batched(void);
