/* UDP through sendmmsg() and recvmmsg(), which only Linux has. */
#include "common/base/os/posix/udp.h"

#ifdef __linux__

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "common/base/memory.h"

enum {
    BATCH_SIZE = 64,
};

typedef struct {
    uint32_t count;
    struct mmsghdr headers[BATCH_SIZE];
    Envelope envelopes[BATCH_SIZE];
    Datagram datagrams[BATCH_SIZE];
} Batch;

typedef struct {
    Socket socket;
    UdpSocket *plain;
    uint32_t taken; /* of `in` */
    Batch in;
    Batch out;
} BatchSocket;

static void copy_datagram(Datagram *to, const Datagram *from) {
    memcpy(to, from, offsetof(Datagram, data) + from->size);
}

static void expect_datagram(Batch *in, uint32_t i) {
    in->headers[i].msg_hdr = udp_header_to_receive(&in->envelopes[i], &in->datagrams[i]);
}

static void batch_flush(Socket *socket) {
    BatchSocket *self = (BatchSocket *)socket;
    Batch *out = &self->out;
    for (uint32_t done = 0; done < out->count;) {
        /* It stops at a datagram that cannot be sent. That one is lost, and must not take the rest with it. */
        const int sent = sendmmsg(self->plain->descriptor, out->headers + done, out->count - done, 0);
        done += sent > 0 ? (uint32_t)sent : 1;
    }
    out->count = 0;
}

static void batch_send(Socket *socket, const Datagram *datagram, Micros now) {
    (void)now;
    Batch *out = &((BatchSocket *)socket)->out;
    const uint32_t i = out->count;
    copy_datagram(&out->datagrams[i], datagram);
    out->headers[i].msg_hdr =
        udp_header_to_send(((BatchSocket *)socket)->plain, &out->envelopes[i], &out->datagrams[i]);
    if (++out->count == BATCH_SIZE) {
        batch_flush(socket);
    }
}

static bool batch_receive(Socket *socket, Datagram *datagram, Micros now) {
    (void)now;
    BatchSocket *self = (BatchSocket *)socket;
    Batch *in = &self->in;
    if (self->taken == in->count) {
        const int count = recvmmsg(self->plain->descriptor, in->headers, BATCH_SIZE, 0, NULL);
        if (count <= 0) {
            return false;
        }
        in->count = (uint32_t)count;
        self->taken = 0;
    }
    const uint32_t i = self->taken++;
    udp_read_header(&in->headers[i].msg_hdr, in->headers[i].msg_len, &in->datagrams[i]);
    copy_datagram(datagram, &in->datagrams[i]);
    expect_datagram(in, i);
    return true;
}

static void batch_wait(Socket *socket, Micros timeout) {
    const BatchSocket *self = (BatchSocket *)socket;
    if (self->taken == self->in.count) {
        self->plain->socket.wait(&self->plain->socket, timeout);
    }
}

static void batch_close(Socket *socket) {
    batch_flush(socket);
    Socket *plain = &((BatchSocket *)socket)->plain->socket;
    plain->close(plain);
    free(socket);
}

static Socket *batch_open(Network *network, Address address, size_t buffer_bytes, Error *error) {
    Socket *plain = network_udp().open(network, address, buffer_bytes, error);
    if (plain == NULL) {
        return NULL;
    }
    BatchSocket *self = memory_new(1, sizeof *self);
    self->socket = (Socket){.send = batch_send,
                            .receive = batch_receive,
                            .flush = batch_flush,
                            .wait = batch_wait,
                            .close = batch_close,
                            .address = plain->address,
                            .buffer_bytes = plain->buffer_bytes};
    self->plain = (UdpSocket *)plain;
    for (uint32_t i = 0; i < BATCH_SIZE; i++) {
        expect_datagram(&self->in, i);
    }
    return &self->socket;
}

Network network_udp_batched(void) {
    return (Network){.open = batch_open};
}

#else

Network network_udp_batched(void) {
    return network_udp();
}

#endif
