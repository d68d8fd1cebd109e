/* The server's end of the network. It admits connections, shakes hands and unseals, and hands on only messages that
 * a known key really sent.
 *
 * Each tick: listener_begin(), listener_poll() until it is false, any sends, then listener_flush(). */
#pragma once

#include "common/net/connect/admission.h"
#include "common/net/crypto/keys.h"
#include "common/net/transport/link.h"

enum {
    /* Beyond the players: for handshakes, and so that "the server is full" can be said in words. */
    LISTENER_SPARE_SLOTS = 95,
    LISTENER_MAX_PLAYERS = LINK_MAX_PEERS - LISTENER_SPARE_SLOTS,
};

typedef struct Listener Listener;

typedef struct {
    Socket *socket; /* the listener closes it, even if it cannot be created */
    KeyPair keys;
    Entropy entropy;
    uint16_t version;
    uint32_t max_players;
    /* These must outlive the listener. */
    const char *server_name;
    const char *download_url; /* for those whose game is too old; may be NULL or empty */
    Limiter *limiter;         /* may be shared with other listeners */
} ListenerDef;

typedef enum {
    LISTENER_OPENED, /* `key` is proven, and `payload` is what the handshake carried */
    LISTENER_MESSAGE,
    LISTENER_CLOSED,
} ListenerEventKind;

typedef struct {
    ListenerEventKind kind;
    Connection *connection; /* good from LISTENER_OPENED until LISTENER_CLOSED or listener_close() */
    void *owner;            /* what the caller put in the connection */
    PublicKey key;
    Bytes payload; /* good until the next poll */
} ListenerEvent;

Listener *listener_create(const ListenerDef *def, Error *error);
void listener_destroy(Listener *listener);

void listener_begin(Listener *listener, Micros now);
bool listener_poll(Listener *listener, ListenerEvent *event);
void listener_flush(Listener *listener);

/* Up to SEALED_MAX_PAYLOAD bytes. */
void listener_send(Listener *listener, Connection *connection, Channel channel, Bytes message);

/* Ends the connection with no further event, giving what was sent on it a few seconds to arrive. */
void listener_close(Listener *listener, Connection *connection);

/* No connection is open, opening or closing. */
bool listener_is_idle(const Listener *listener);

Micros listener_round_trip(const Listener *listener, const Connection *connection);
Traffic listener_traffic(const Listener *listener);
uint64_t listener_rejections(const Listener *listener, Rejection rejection);
