/* What the plain UDP socket shares with the batched one. */
#pragma once

#include <stdalign.h>

#include "common/base/os/inet.h"
#include "common/base/os/socket.h"

typedef struct {
    Socket socket;
    int descriptor;
    int family;
} UdpSocket;

/* What a msghdr points at, besides the data. */
typedef struct {
    InetAddress address;
    struct iovec buffer;
    alignas(struct cmsghdr) uint8_t control[96];
} Envelope;

/* The header points into the envelope and the datagram. */
struct msghdr udp_header_to_send(const UdpSocket *udp, Envelope *envelope, const Datagram *datagram);
struct msghdr udp_header_to_receive(Envelope *envelope, Datagram *datagram);
void udp_read_header(struct msghdr *header, size_t size, Datagram *datagram);
