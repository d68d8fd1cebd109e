/* The first look at a datagram, before ENet's. ENet allocates what a fragment claims and keeps a slot for any CONNECT,
 * so only datagrams of the shapes that this protocol uses are let through to it. */
#pragma once

#include "common/base/os/socket.h"

typedef enum {
    PACKET_JUNK,
    PACKET_CONNECT,
    PACKET_TRAFFIC, /* of a connection that exists */
} PacketKind;

typedef struct {
    PacketKind kind;
    uint32_t cookie;  /* what a CONNECT carries as its data */
    uint32_t attempt; /* the same in every resending of one CONNECT */
} PacketCheck;

PacketCheck packet_filter_inspect(const Datagram *datagram);
