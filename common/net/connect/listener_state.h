/* The listener's insides, shared by its two halves: admission.c before a connection has a slot, listener.c after. */
#pragma once

#include "common/net/connect/connect_cookie.h"
#include "common/net/connect/listener.h"
#include "common/net/crypto/seal.h"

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
struct Connection {
    ConnectionState state;
    uint16_t version;
    Address address;
    uint32_t attempt;
    bool superseded; /* another socket has its address and port now */
    Micros since;    /* when it entered this state or, if open, was last heard from */
    Handshake *handshake;
    Seal seal;
    Allowance messages;
    void *owner;
};

struct Listener {
    Link *link;
    KeyPair keys;
    Entropy entropy;
    CookieIssuer issuer;
    Limiter *limiter;
    Micros now;
    Micros next_sweep;
    uint32_t swept;      /* how far the sweep under way has got */
    uint32_t unanswered; /* handshakes that wait for their turn */
    uint32_t next_to_answer;
    uint32_t slot_count;
    Connection *connections;
    uint64_t rejections[REJECTION_COUNT];
    uint8_t plain[LINK_MAX_PAYLOAD];
};

/* The link's screen: answers knocks, and lets a CONNECT through only with a cookie and within the limits. */
bool admission_screen(void *context, const Datagram *datagram);

/* Frees a slot, in the link too. */
void connection_release(Listener *listener, Connection *connection);
