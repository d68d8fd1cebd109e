#include "server/gateway/worker_socket.h"

#include <stdlib.h>

#include "common/base/map.h"
#include "common/base/memory.h"
#include "common/base/os/tcp.h"
#include "common/net/connect/knock.h"
#include "common/net/transport/link.h"

enum {
    MAX_STREAMS = 2 * LINK_MAX_PEERS, /* a client that doubts its connection opens a second */
    DATAGRAMS_PER_ROUND = 8,          /* from one stream, so that none can keep the others waiting */
};

typedef struct {
    Socket socket;
    WorkerSocketDef def;
    TcpPoll *poll; /* by the same index as `streams` */
    WebStream *streams[MAX_STREAMS];
    uint32_t count;
    Map by_number;
    /* A round reads once from each stream that is ready. One that a tick leaves unfinished goes on in the next. */
    Micros round_began;
    uint32_t cursor;
    uint32_t taken; /* from the stream at the cursor */
    Micros udp_emptied_at;
    bool udp_goes_first;
} WorkerSocket;

static void take_arrivals(WorkerSocket *self, Micros now) {
    for (WebStream *stream; self->count < MAX_STREAMS && queue_pop(self->def.arrivals, (void *)&stream);) {
        stream->websocket = websocket_create_server(stream->upgrade.descriptor);
        stream->heard_at = stream->served_at = now;
        map_put(&self->by_number, stream->number, stream);
        tcp_poll_watch(self->poll, self->count, stream->upgrade.descriptor);
        self->streams[self->count++] = stream;
    }
}

/* The last stream takes its place. */
static void remove_stream(WorkerSocket *self, uint32_t index) {
    WebStream *stream = self->streams[index];
    self->streams[index] = self->streams[--self->count];
    tcp_poll_watch(self->poll, index, self->streams[index]->upgrade.descriptor);
    map_remove(&self->by_number, stream->number);
    websocket_flush(stream->websocket);
    websocket_destroy(stream->websocket);
    tcp_hang_up(stream->upgrade.descriptor);
    queue_push(self->def.departures, (void *)&stream);
}

static void remove_ended(WorkerSocket *self, Micros now) {
    static const GatewayDrop DROPS[] = {
        [WEBSOCKET_OPEN] = DROPPED_SILENT,         [WEBSOCKET_MALFORMED] = DROPPED_MALFORMED,
        [WEBSOCKET_OVERSIZED] = DROPPED_OVERSIZED, [WEBSOCKET_TOO_FAST] = DROPPED_TOO_FAST,
        [WEBSOCKET_TOO_SLOW] = DROPPED_TOO_SLOW,
    };
    for (uint32_t i = self->count; i-- > 0;) {
        WebStream *stream = self->streams[i];
        const WebSocketState state = websocket_state(stream->websocket);
        const Micros idle = now - (stream->heard_at < stream->served_at ? stream->heard_at : stream->served_at);
        const Micros patience = stream->served ? WEBSOCKET_SILENCE_TIMEOUT : WEBSOCKET_KNOCKING_TIME;
        stream->in_use = stream->served && idle <= WEBSOCKET_KNOCKING_TIME;
        if (stream->evicted) {
            remove_stream(self, i);
        } else if (state != WEBSOCKET_OPEN || idle > patience) {
            self->def.stats->drops[DROPS[state]] += state != WEBSOCKET_CLOSED ? 1 : 0;
            remove_stream(self, i);
        }
    }
}

static void begin_round(WorkerSocket *self, Micros now) {
    /* As of the last round, so that a stall of the server's own is not taken for its clients' silence. */
    remove_ended(self, self->round_began);
    take_arrivals(self, now);
    if (self->count > 0) {
        tcp_poll_check(self->poll, self->count);
    }
    self->round_began = now;
    self->cursor = 0;
}

static bool continue_round(WorkerSocket *self, Datagram *datagram, Micros now) {
    for (; self->cursor < self->count; self->cursor++, self->taken = 0) {
        WebStream *stream = self->streams[self->cursor];
        if (self->taken == 0 && tcp_poll_is_ready(self->poll, self->cursor)) {
            websocket_read(stream->websocket, now);
        }
        if (self->taken++ < DATAGRAMS_PER_ROUND && websocket_next(stream->websocket, datagram)) {
            datagram->address = (Address){stream->upgrade.ip, 0};
            datagram->local = IP_ANY;
            datagram->stream = stream->number;
            stream->heard_at = now;
            return true;
        }
    }
    return false;
}

static bool receive_from_streams(WorkerSocket *self, Datagram *datagram, Micros now) {
    if (continue_round(self, datagram, now)) {
        return true;
    }
    if (self->round_began == now) {
        return false;
    }
    begin_round(self, now);
    return continue_round(self, datagram, now);
}

static bool receive_from_udp(WorkerSocket *self, Datagram *datagram, Micros now) {
    Socket *udp = self->def.udp;
    if (self->udp_emptied_at != now && udp->receive(udp, datagram, now)) {
        return true;
    }
    self->udp_emptied_at = now;
    return false;
}

/* The two take turns, so that a flood of one kind cannot use up a tick's reads. */
static bool worker_receive(Socket *socket, Datagram *datagram, Micros now) {
    WorkerSocket *self = (WorkerSocket *)socket;
    self->udp_goes_first = !self->udp_goes_first;
    return (self->udp_goes_first && receive_from_udp(self, datagram, now)) ||
           receive_from_streams(self, datagram, now) || receive_from_udp(self, datagram, now);
}

static void worker_send(Socket *socket, const Datagram *datagram, Micros now) {
    WorkerSocket *self = (WorkerSocket *)socket;
    if (datagram->stream == 0) {
        self->def.udp->send(self->def.udp, datagram, now);
        return;
    }
    WebStream *stream = map_get(&self->by_number, datagram->stream);
    if (stream == NULL) {
        return;
    }
    websocket_send(stream->websocket, datagram);
    Knock knock;
    if (!knock_decode(datagram, &knock)) {
        stream->served = true;
        stream->served_at = now;
    }
}

static void worker_flush(Socket *socket) {
    WorkerSocket *self = (WorkerSocket *)socket;
    if (self->def.udp->flush != NULL) {
        self->def.udp->flush(self->def.udp);
    }
    for (uint32_t i = 0; i < self->count; i++) {
        websocket_flush(self->streams[i]->websocket);
    }
}

static void worker_wait(Socket *socket, Micros timeout) {
    const WorkerSocket *self = (WorkerSocket *)socket;
    if (self->count == 0 && queue_length(self->def.arrivals) == 0) {
        self->def.udp->wait(self->def.udp, timeout);
    }
}

static void worker_close(Socket *socket) {
    WorkerSocket *self = (WorkerSocket *)socket;
    while (self->count > 0) {
        remove_stream(self, self->count - 1);
    }
    self->def.udp->close(self->def.udp);
    tcp_poll_destroy(self->poll);
    map_free(&self->by_number);
    free(self);
}

Socket *worker_socket_create(const WorkerSocketDef *def) {
    WorkerSocket *self = memory_new(1, sizeof *self);
    self->socket = (Socket){.send = worker_send,
                            .receive = worker_receive,
                            .flush = worker_flush,
                            .wait = def->udp->wait != NULL ? worker_wait : NULL,
                            .close = worker_close,
                            .address = def->udp->address,
                            .buffer_bytes = def->udp->buffer_bytes};
    self->def = *def;
    self->poll = tcp_poll_create(MAX_STREAMS);
    self->by_number = map_new(0);
    return &self->socket;
}
