/* A listener's connection slots, and who gets one: it answers knocks, and lets a CONNECT through to ENet only with a
 * cookie and within its address's limits. */
#pragma once

#include "common/net/connect/address_limits.h"
#include "common/net/connect/connect_cookie.h"
#include "common/net/crypto/seal.h"
#include "common/net/transport/link.h"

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

typedef enum {
    CONNECTION_FREE,
    CONNECTION_HALF_OPEN, /* from its CONNECT to the end of the handshake */
    CONNECTION_OPEN,
    CONNECTION_CLOSING,
} ConnectionState;

typedef struct {
    uint8_t opening[KEY_SIZE]; /* the client's first message, which is its ephemeral key */
    bool answered;
    Noise noise;
} Handshake;

/* One for each of the link's peers. */
typedef struct {
    ConnectionState state;
    Address address;
    uint32_t stream;
    uint32_t attempt;
    bool superseded; /* another socket has its address and port now */
    Micros since;    /* when it entered this state or, if open, was last heard from */
    Handshake *handshake;
    Seal seal;
    Allowance messages;
    void *owner; /* for the listener's caller to set */
} Connection;

typedef struct {
    Link *link;
    CookieIssuer issuer;
    Limiter *limiter;
    Micros now;
    uint32_t slot_count;
    Connection *connections;
    uint32_t unanswered; /* handshakes that wait for their turn */
    uint64_t rejections[REJECTION_COUNT];
} Admission;

/* The link's screen. Its context is the Admission. */
bool admission_screen(void *context, const Datagram *datagram);

/* Frees a slot, in the link too. */
void admission_release(Admission *admission, Connection *connection);
