/* A bad link, on purpose: a Network that delays, loses, repeats and reorders the datagrams of another. It sits below
 * ENet, so ENet's own resending and timeouts are part of what is tried. It is seeded, and runs on the time that it is
 * given: a virtual clock in tests, the real one in the load tool. Its sockets share one line, as a machine's do. */
#pragma once

#include "common/base/os/socket.h"
#include "common/net/crypto/entropy.h"

typedef enum {
    WAY_UP, /* what its sockets send */
    WAY_DOWN,
    WAY_COUNT,
} Way;

typedef struct {
    Micros delay;
    Micros jitter; /* each datagram's delay is up to this much more or less, which also reorders them */
    uint32_t loss_percent;
    uint32_t duplicate_percent;
} WayFaults;

typedef struct {
    WayFaults ways[WAY_COUNT];
    /* On top of that, every few seconds, an outage of up to this long: of either kind, one way or both. */
    Micros longest_outage;
    Micros stall; /* or instead a stall of just this long, both ways, as a stream has when a segment is lost */
} Faults;

typedef enum {
    OUTAGE_BURST, /* everything is lost */
    OUTAGE_STALL, /* everything is held, and arrives together at the end */
} OutageKind;

typedef struct {
    OutageKind kind;
    bool ways[WAY_COUNT];
    Micros from;
    Micros until;
} Outage;

/* It must stay where it is while it has sockets. `faults` and `forced` may be changed at any time. */
typedef struct {
    Network network;
    Network *inner;
    Faults faults;
    Outage forced; /* one of the caller's choosing */
    Outage drawn;
    Entropy entropy;
} Impairment;

Impairment impairment_new(Network *inner, Faults faults, uint64_t seed);

/* The same both ways, with half the round trip each. */
Faults faults_symmetric(Micros round_trip, Micros jitter, uint32_t loss_percent);
