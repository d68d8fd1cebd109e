#include "common/net/connect/listener.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

#define HANDSHAKE_TIMEOUT SECONDS(15)
#define SILENCE_TIMEOUT SECONDS(15)
#define CLOSING_TIMEOUT SECONDS(5)
#define SWEEP_INTERVAL MILLISECONDS(250)

enum {
    MAX_BACKLOG = 512, /* a full room's seats and results are some forty messages */
    /* A handshake costs as much as a hundred messages, so a crowd of newcomers waits rather than hold up the races. */
    HANDSHAKES_PER_TURN = 24,
};

/* An honest client sends up to 40 a second, and after a stall several seconds of them can arrive together. */
static const Rate MESSAGE_RATE = {.per_minute = 60 * 60, .burst = 300};

struct Listener {
    Admission slots;
    KeyPair keys;
    Entropy entropy;
    Micros next_sweep;
    uint32_t swept; /* how far the sweep under way has got */
    uint32_t next_to_answer;
    uint8_t plain[LINK_MAX_PAYLOAD];
};

Listener *listener_create(const ListenerDef *def, Error *error) {
    Listener *listener = memory_new(1, sizeof *listener);
    listener->keys = def->keys;
    listener->entropy = def->entropy;
    listener->slots.limiter = def->limiter;
    listener->slots.slot_count = def->max_players + LISTENER_SPARE_SLOTS;
    listener->slots.link = link_create(&(LinkDef){.socket = def->socket,
                                                  .peer_count = listener->slots.slot_count,
                                                  .screen = admission_screen,
                                                  .context = &listener->slots},
                                       error);
    if (listener->slots.link == NULL) {
        free(listener);
        return NULL;
    }
    listener->slots.issuer = cookie_issuer_new(&listener->entropy, def->version, def->server_name);
    listener->slots.issuer.download_url = def->download_url;
    listener->slots.connections = memory_new(listener->slots.slot_count, sizeof *listener->slots.connections);
    return listener;
}

void listener_destroy(Listener *listener) {
    for (uint32_t i = 0; i < listener->slots.slot_count; i++) {
        admission_release(&listener->slots, &listener->slots.connections[i]);
    }
    link_destroy(listener->slots.link);
    free(listener->slots.connections);
    free(listener);
}

static uint32_t peer_of(const Listener *listener, const Connection *connection) {
    return (uint32_t)(connection - listener->slots.connections);
}

/* Returns whether that is an event: only an open connection is known to the caller. */
static bool end(Listener *listener, Connection *connection, ListenerEvent *event) {
    const bool was_open = connection->state == CONNECTION_OPEN;
    *event = (ListenerEvent){.kind = LISTENER_CLOSED, .connection = connection, .owner = connection->owner};
    admission_release(&listener->slots, connection);
    return was_open;
}

static bool expel(Listener *listener, Connection *connection, Rejection rejection, ListenerEvent *event) {
    listener->slots.rejections[rejection]++;
    return end(listener, connection, event);
}

static bool answer_handshake(Listener *listener, Connection *connection) {
    Handshake *handshake = connection->handshake;
    handshake->answered = true;
    listener->slots.unanswered--;
    const Prologue prologue = knock_prologue(listener->slots.issuer.version);
    const KeyPair ephemeral = keys_generate(&listener->entropy);
    noise_start(&handshake->noise, NOISE_RESPONDER, (Bytes){prologue.bytes, sizeof prologue.bytes}, &listener->keys,
                &ephemeral);
    uint8_t answer[NOISE_MAX_OVERHEAD];
    size_t size = 0;
    if (!noise_read(&handshake->noise, (Bytes){handshake->opening, sizeof handshake->opening}, listener->plain,
                    &size) ||
        !noise_write(&handshake->noise, (Bytes){answer, 0}, answer, &size)) {
        return false;
    }
    link_send(listener->slots.link, peer_of(listener, connection), CHANNEL_RELIABLE, (Bytes){answer, size});
    return true;
}

static void answer_some_handshakes(Listener *listener) {
    for (uint32_t answered = 0; answered < HANDSHAKES_PER_TURN && listener->slots.unanswered > 0;) {
        Connection *connection = &listener->slots.connections[listener->next_to_answer];
        listener->next_to_answer = (listener->next_to_answer + 1) % listener->slots.slot_count;
        if (connection->handshake != NULL && !connection->handshake->answered) {
            answered++;
            ListenerEvent none;
            if (!answer_handshake(listener, connection)) {
                expel(listener, connection, REJECTED_HANDSHAKE, &none);
            }
        }
    }
}

static bool shake_hands(Listener *listener, Connection *connection, Bytes message, ListenerEvent *event) {
    Handshake *handshake = connection->handshake;
    if (handshake == NULL && message.size == sizeof handshake->opening) {
        connection->handshake = memory_new(1, sizeof *handshake);
        memcpy(connection->handshake->opening, message.data, message.size);
        listener->slots.unanswered++;
        return false;
    }
    size_t size = 0;
    if (handshake == NULL || !handshake->answered || !noise_read(&handshake->noise, message, listener->plain, &size)) {
        return expel(listener, connection, REJECTED_HANDSHAKE, event);
    }
    *event = (ListenerEvent){.kind = LISTENER_OPENED,
                             .connection = connection,
                             .key = handshake->noise.remote_static,
                             .payload = {listener->plain, size}};
    connection->seal = seal_from(&handshake->noise);
    free(handshake);
    connection->handshake = NULL;
    connection->state = CONNECTION_OPEN;
    connection->since = listener->slots.now;
    limiter_release(listener->slots.limiter, connection->address.ip, QUOTA_HALF_OPEN);
    return true;
}

/* A forgery on the lossy channel is only dropped. On the reliable one it has taken a true message's place in ENet's
 * order, so the connection ends, and the next one makes up for what was lost. */
static bool unseal(Listener *listener, Connection *connection, const LinkEvent *received, ListenerEvent *event) {
    const SealStatus status = seal_open(&connection->seal, received->channel, received->payload, listener->plain);
    if (status != SEAL_OPENED) {
        listener->slots.rejections[status == SEAL_REPLAYED ? REJECTED_REPLAYED : REJECTED_FORGED]++;
        return received->channel == CHANNEL_RELIABLE && end(listener, connection, event);
    }
    if (!allowance_take(&connection->messages, MESSAGE_RATE, listener->slots.now)) {
        return expel(listener, connection, REJECTED_MESSAGE_RATE, event);
    }
    connection->since = listener->slots.now;
    *event = (ListenerEvent){.kind = LISTENER_MESSAGE,
                             .connection = connection,
                             .owner = connection->owner,
                             .payload = {listener->plain, received->payload.size - SEAL_OVERHEAD}};
    return true;
}

static bool handle(Listener *listener, const LinkEvent *received, ListenerEvent *event) {
    Connection *connection = &listener->slots.connections[received->peer];
    if (received->kind != LINK_RECEIVED) {
        return received->kind == LINK_DISCONNECTED && end(listener, connection, event);
    }
    if (connection->state == CONNECTION_OPEN) {
        return unseal(listener, connection, received, event);
    }
    /* Input may overtake the handshake's last message. It will be sent again. */
    return connection->state == CONNECTION_HALF_OPEN && received->channel == CHANNEL_RELIABLE &&
           shake_hands(listener, connection, received->payload, event);
}

static bool sweep(Listener *listener, Connection *connection, ListenerEvent *event) {
    if (connection->superseded) {
        return end(listener, connection, event);
    }
    const Micros age = listener->slots.now - connection->since;
    switch (connection->state) {
    case CONNECTION_HALF_OPEN:
        return age > HANDSHAKE_TIMEOUT && expel(listener, connection, REJECTED_SLOW_HANDSHAKE, event);
    case CONNECTION_OPEN:
        if (link_peer_backlog(listener->slots.link, peer_of(listener, connection)) > MAX_BACKLOG) {
            return expel(listener, connection, REJECTED_BACKLOG, event);
        }
        return age > SILENCE_TIMEOUT && expel(listener, connection, REJECTED_SILENCE, event);
    case CONNECTION_CLOSING:
        return age > CLOSING_TIMEOUT && end(listener, connection, event);
    case CONNECTION_FREE:
        break;
    }
    return false;
}

void listener_begin(Listener *listener, Micros now) {
    listener->slots.now = now;
    link_begin(listener->slots.link, now);
    if (now >= listener->next_sweep) {
        listener->next_sweep = now + SWEEP_INTERVAL;
        listener->swept = 0;
    }
}

bool listener_poll(Listener *listener, ListenerEvent *event) {
    LinkEvent received;
    while (link_poll(listener->slots.link, &received)) {
        if (handle(listener, &received, event)) {
            return true;
        }
    }
    /* After the socket is empty, so that a stall of the server's own is not taken for its players' silence. */
    while (listener->swept < listener->slots.slot_count) {
        if (sweep(listener, &listener->slots.connections[listener->swept++], event)) {
            return true;
        }
    }
    return false;
}

void listener_flush(Listener *listener) {
    answer_some_handshakes(listener);
    link_flush(listener->slots.link);
}

void listener_send(Listener *listener, Connection *connection, Channel channel, Bytes message) {
    uint8_t sealed[LINK_MAX_PAYLOAD];
    if (message.size <= SEALED_MAX_PAYLOAD && seal_close(&connection->seal, channel, message, sealed)) {
        link_send(listener->slots.link, peer_of(listener, connection), channel,
                  (Bytes){sealed, message.size + SEAL_OVERHEAD});
    }
}

void listener_close(Listener *listener, Connection *connection) {
    connection->state = CONNECTION_CLOSING;
    connection->since = listener->slots.now;
    link_finish(listener->slots.link, peer_of(listener, connection));
}

bool listener_is_idle(const Listener *listener) {
    for (uint32_t i = 0; i < listener->slots.slot_count; i++) {
        if (listener->slots.connections[i].state != CONNECTION_FREE) {
            return false;
        }
    }
    return true;
}

Micros listener_round_trip(const Listener *listener, const Connection *connection) {
    return link_peer_round_trip(listener->slots.link, peer_of(listener, connection));
}

Traffic listener_traffic(const Listener *listener) {
    return link_traffic(listener->slots.link);
}

uint64_t listener_rejections(const Listener *listener, Rejection rejection) {
    return listener->slots.rejections[rejection];
}
