#include "client/load/clients/meter.h"

#include <stdlib.h>

#include "common/base/memory.h"

typedef struct {
    Socket socket;
    Socket *inner;
    uint64_t *totals;
} MeteredSocket;

static void metered_send(Socket *socket, const Datagram *datagram, Micros now) {
    const MeteredSocket *own = (MeteredSocket *)socket;
    own->totals[TOTAL_DATAGRAMS_UP]++;
    own->totals[TOTAL_BYTES_UP] += datagram_wire_size(datagram);
    own->inner->send(own->inner, datagram, now);
}

static bool metered_receive(Socket *socket, Datagram *datagram, Micros now) {
    const MeteredSocket *own = (MeteredSocket *)socket;
    if (!own->inner->receive(own->inner, datagram, now)) {
        return false;
    }
    own->totals[TOTAL_DATAGRAMS_DOWN]++;
    own->totals[TOTAL_BYTES_DOWN] += datagram_wire_size(datagram);
    return true;
}

static void metered_close(Socket *socket) {
    MeteredSocket *own = (MeteredSocket *)socket;
    own->inner->close(own->inner);
    free(own);
}

static Socket *metered_open(Network *network, Address address, size_t buffer_bytes, Error *error) {
    const Meter *meter = (Meter *)network;
    Socket *inner = meter->inner->open(meter->inner, address, buffer_bytes, error);
    if (inner == NULL) {
        return NULL;
    }
    MeteredSocket *own = memory_new(1, sizeof *own);
    *own = (MeteredSocket){.socket = {.send = metered_send,
                                      .receive = metered_receive,
                                      .close = metered_close,
                                      .address = inner->address,
                                      .buffer_bytes = inner->buffer_bytes},
                           .inner = inner,
                           .totals = meter->tally->totals};
    return &own->socket;
}

Meter meter_new(Network *inner, Tally *tally) {
    return (Meter){.network = {.open = metered_open}, .inner = inner, .tally = tally};
}
