/* The key and the answer of a WebSocket's opening handshake (RFC 6455, section 4). */
#pragma once

#include <stdbool.h>

#include "common/net/crypto/entropy.h"

typedef struct {
    char text[32];
} OpeningText;

/* A client's Sec-WebSocket-Key. */
OpeningText opening_new_key(Entropy *entropy);
/* The Sec-WebSocket-Accept for that key. False if it is not 16 bytes in base64. */
bool opening_answer(const char *key, OpeningText *answer);
