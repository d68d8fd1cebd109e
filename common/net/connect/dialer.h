/* The client's end of one connection, from a socket of its own: the knock, ENet's connect, the handshake, and then
 * sealed messages. It never gives up by itself: how long to wait is its owner's business.
 *
 * Each turn: dialer_begin(), dialer_poll() until it is false, any sends, then dialer_flush(). */
#pragma once

#include "common/net/crypto/keys.h"
#include "common/net/transport/link.h"

typedef struct Dialer Dialer;

typedef struct {
    Network *network;
    AddressList server;     /* each is knocked at in turn, and the first to answer is used */
    const BaseUrl *gateway; /* see Datagram; it is copied */
    KeyPair keys;
    Entropy entropy;
    uint16_t version;
} DialerDef;

typedef enum {
    DIALER_KNOCKING, /* nothing has answered yet */
    DIALER_CONNECTING,
    DIALER_GREETED, /* the server has proven its key; ours is not shown until dialer_introduce() */
    DIALER_OPEN,
    DIALER_REFUSED, /* in words: see dialer_words() */
    DIALER_CLOSED,
} DialerState;

Dialer *dialer_create(const DialerDef *def, Error *error);

/* Frees the server's slot if the handshake was under way. On an open connection it sends nothing: ENet's disconnect
 * would make the server discard a last message that it had not yet read. */
void dialer_destroy(Dialer *dialer);

/* Lets the server free the connection's slot at once. */
void dialer_hang_up(Dialer *dialer);

void dialer_begin(Dialer *dialer, Micros now);

/* The next message, good until the next poll. */
bool dialer_poll(Dialer *dialer, Bytes *message);
void dialer_flush(Dialer *dialer);

DialerState dialer_state(const Dialer *dialer);

/* What the answer to the knock said: a refusal, or the server's name. */
const char *dialer_words(const Dialer *dialer);

/* The one that answered. */
Address dialer_address(const Dialer *dialer);

/* From DIALER_GREETED on. */
PublicKey dialer_server_key(const Dialer *dialer);

/* Ends the handshake with our key and a first message, and opens the connection. */
void dialer_introduce(Dialer *dialer, Bytes hello);

/* Up to SEALED_MAX_PAYLOAD bytes, once open. */
void dialer_send(Dialer *dialer, Channel channel, Bytes message);

Traffic dialer_traffic(const Dialer *dialer);
float dialer_loss(const Dialer *dialer);
