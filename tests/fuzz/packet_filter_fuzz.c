/* Raw datagrams into a real listener and a real dialer, from someone who stands between them.
 *
 * The seed is a recording of the two talking. Both are seeded, so playing it back takes each through the knock, ENet's
 * connect and the handshake to sealed messages, and mutations strike at every stage of that. */
#include <string.h>

#include "common/net/connect/dialer.h"
#include "common/net/transport/packet_filter.h"
#include "tests/fuzz/fuzz.h"

#define WORDS "the only thing that either side ever says"

/* A step's action: the socket that sends its bytes. */
enum {
    AS_SERVER,
    AS_CLIENT,
    AS_STRANGER,
    SOCKET_COUNT,
    DIALER_PORT = 32769, /* the first that a memory network hands out */
};

typedef struct {
    MemoryNetwork *memory;
    MemoryHost host;
    Limiter *limiter;
    Listener *listener;
    Dialer *dialer;
    Socket *sockets[SOCKET_COUNT];
    Micros now;
    uint32_t server_heard;
    uint32_t client_heard;
    bool stranger_connected;
    size_t stranger_credit; /* bytes that it has sent, less those sent back */
} Rig;

static void check_words(Bytes bytes) {
    CHECK(bytes.size == strlen(WORDS) && memcmp(bytes.data, WORDS, bytes.size) == 0);
}

static void turn(Rig *rig) {
    listener_begin(rig->listener, rig->now);
    for (ListenerEvent event; listener_poll(rig->listener, &event);) {
        if (event.kind != LISTENER_CLOSED) {
            check_words(event.payload);
            CHECK(++rig->server_heard <= 3);
        }
        for (Channel channel = 0; event.kind == LISTENER_OPENED && channel < CHANNEL_COUNT; channel++) {
            listener_send(rig->listener, event.connection, channel, fuzz_bytes(WORDS));
        }
    }
    listener_flush(rig->listener);

    dialer_begin(rig->dialer, rig->now);
    for (Bytes message; dialer_poll(rig->dialer, &message);) {
        check_words(message);
        CHECK(rig->client_heard < CHANNEL_COUNT);
        dialer_send(rig->dialer, (Channel)rig->client_heard++, fuzz_bytes(WORDS));
    }
    dialer_introduce(rig->dialer, fuzz_bytes(WORDS));
    CHECK(is_printable(dialer_words(rig->dialer)));
    dialer_flush(rig->dialer);
}

static void rig_open(Rig *rig) {
    *rig = (Rig){.memory = memory_network_create(), .now = SECONDS(1)};
    rig->host = memory_network_host(rig->memory, SERVER_ADDRESS.ip);
    rig->limiter = limiter_create(&FUZZ_LIMITS, 0);
    rig->listener = fuzz_listener(&rig->host, rig->limiter);
    for (uint32_t i = 0; i < SOCKET_COUNT; i++) {
        rig->sockets[i] = fuzz_socket(&rig->host, (uint16_t)(1 + i));
    }
    Error error;
    rig->dialer = dialer_create(&(DialerDef){&rig->host.network,
                                             {1, {rig->sockets[AS_SERVER]->address}},
                                             NULL,
                                             fuzz_keys(1),
                                             entropy_from_seed(1),
                                             PROTOCOL_VERSION},
                                &error);
    CHECK(rig->dialer != NULL);
    turn(rig);
}

static void rig_close(Rig *rig) {
    dialer_destroy(rig->dialer);
    listener_destroy(rig->listener);
    limiter_destroy(rig->limiter);
    for (uint32_t i = 0; i < SOCKET_COUNT; i++) {
        rig->sockets[i]->close(rig->sockets[i]);
    }
    memory_network_destroy(rig->memory);
}

static void take_step(Rig *rig, Step step) {
    const uint32_t sender = step.action % SOCKET_COUNT;
    Datagram datagram = {.address = SERVER_ADDRESS, .size = step.bytes.size};
    datagram.address.port = sender == AS_SERVER ? DIALER_PORT : SERVER_ADDRESS.port;
    memcpy(datagram.data, step.bytes.data, step.bytes.size);
    if (sender == AS_STRANGER) {
        rig->stranger_credit += datagram.size;
        rig->stranger_connected = rig->stranger_connected || packet_filter_inspect(&datagram).kind == PACKET_CONNECT;
    }
    rig->now += step.wait;
    rig->sockets[sender]->send(rig->sockets[sender], &datagram, rig->now);
    turn(rig);
    /* A fuzzer can learn a cookie from the comparison, so any CONNECT may have proven the address. */
    Socket *stranger = rig->sockets[AS_STRANGER];
    while (!rig->stranger_connected && stranger->receive(stranger, &datagram, rig->now)) {
        CHECK(datagram.size <= rig->stranger_credit);
        rig->stranger_credit -= datagram.size;
    }
}

bool fuzz_run(Bytes input) {
    Rig rig;
    rig_open(&rig);
    for (Step step; script_next(&input, &step);) {
        take_step(&rig, step);
    }
    rig_close(&rig);
    return rig.server_heard == 3 && rig.client_heard == 2;
}

void fuzz_seed(Seeds *seeds) {
    Rig rig;
    rig_open(&rig);
    Script script = {0};
    for (uint32_t i = 0; i < 40; i++) {
        Socket *socket = rig.sockets[i % 2];
        Datagram datagram;
        if (socket->receive(socket, &datagram, rig.now)) {
            const Step step = {i % 2 == AS_SERVER ? AS_CLIENT : AS_SERVER, 0, {datagram.data, datagram.size}};
            script_add(&script, step);
            take_step(&rig, step);
        }
    }
    rig_close(&rig);
    seeds_add(seeds, (Bytes){script.data, script.size});
}
