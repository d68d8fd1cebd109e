/* A Network that counts the datagrams of another, and their bytes with IP and UDP headers. */
#pragma once

#include "client/load/measure/tally.h"

/* It must stay where it is while it has sockets, which belong to the thread that owns the tally. */
typedef struct {
    Network network;
    Network *inner;
    Tally *tally;
} Meter;

Meter meter_new(Network *inner, Tally *tally);
