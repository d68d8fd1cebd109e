/* The exchange before ENet's: a client knocks, naming its protocol version, and gets a cookie or a refusal in words.
 * The server keeps nothing, and no answer is longer than a knock. This layout is the same in every version. */
#pragma once

#include "common/base/os/socket.h"

enum {
    KNOCK_SIZE = 256,
    KNOCK_HEADER_SIZE = 17,
};

typedef enum {
    KNOCK_ASK = 1,
    KNOCK_COOKIE = 2,
    KNOCK_REFUSAL = 3,
} KnockKind;

typedef struct {
    KnockKind kind;
    uint16_t version; /* the client's; in an answer, the server's newest */
    uint32_t nonce;   /* the client's own, handed back */
    uint32_t cookie;
    char text[KNOCK_SIZE - KNOCK_HEADER_SIZE]; /* a refusal's words, or the server's name */
} Knock;

Datagram knock_encode(const Knock *knock, Address to);

/* Back to where `asked` came from, and from the address that it was sent to. */
Datagram knock_encode_answer(const Knock *answer, const Datagram *asked);

/* False for anything but a whole knock or answer. The text is made printable. */
bool knock_decode(const Datagram *datagram, Knock *knock);

typedef struct {
    uint8_t bytes[10];
} Prologue;

/* What both sides start the handshake from, so that no one between them can change the version. */
Prologue knock_prologue(uint16_t version);
