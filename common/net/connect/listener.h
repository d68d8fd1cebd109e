/* The server's end of the network. It admits connections, shakes hands and unseals, and hands on only messages that
 * a known key really sent.
 *
 * Each tick: listener_begin(), listener_poll() until it is false, any sends, then listener_flush(). */
#pragma once

#include "common/net/connect/address_limits.h"
#include "common/net/crypto/keys.h"
#include "common/net/transport/link.h"

enum {
    /* Beyond the players: for handshakes, and so that "the server is full" can be said in words. */
    LISTENER_SPARE_SLOTS = 95,
    LISTENER_MAX_PLAYERS = LINK_MAX_PEERS - LISTENER_SPARE_SLOTS,
};

/* What was turned away, with its name in logs and metrics. */
#define REJECTIONS(X)                              \
    X(REJECTED_JUNK, "junk")                       \
    X(REJECTED_VERSION, "version")                 \
    X(REJECTED_COOKIE, "cookie")                   \
    X(REJECTED_CONNECT_RATE, "connect_rate")       \
    X(REJECTED_CONNECTIONS, "address_connections") \
    X(REJECTED_HALF_OPEN, "address_half_open")     \
    X(REJECTED_NO_SLOT, "no_slot")                 \
    X(REJECTED_HANDSHAKE, "bad_handshake")         \
    X(REJECTED_SLOW_HANDSHAKE, "slow_handshake")   \
    X(REJECTED_FORGED, "forged")                   \
    X(REJECTED_REPLAYED, "replayed")               \
    X(REJECTED_MESSAGE_RATE, "message_rate")       \
    X(REJECTED_BACKLOG, "backlog")                 \
    X(REJECTED_SILENCE, "silence")

#define AS_ENUM(constant, name) constant,
typedef enum {
    REJECTIONS(AS_ENUM) REJECTION_COUNT,
} Rejection;

typedef struct Listener Listener;

/* Good from LISTENER_OPENED until LISTENER_CLOSED or listener_close(). */
typedef struct Connection Connection;

typedef struct {
    Socket *socket; /* the listener closes it, even if it cannot be created */
    KeyPair keys;
    Entropy entropy;
    uint16_t oldest_version;
    uint16_t newest_version;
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
    Connection *connection;
    void *owner; /* as given to connection_set_owner() */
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

Micros listener_round_trip(const Listener *listener, const Connection *connection);
Limiter *listener_limiter(Listener *listener);
Traffic listener_traffic(const Listener *listener);
uint64_t listener_rejections(const Listener *listener, Rejection rejection);

void connection_set_owner(Connection *connection, void *owner);
Address connection_address(const Connection *connection);
