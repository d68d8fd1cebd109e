/* ChaCha20-Poly1305 with a 64-bit counter for a nonce, as the Noise specification lays it out. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/base/bytes.h"

enum {
    CIPHER_TAG_SIZE = 16,
};

typedef struct {
    uint8_t bytes[32];
} CipherKey;

/* Writes CIPHER_TAG_SIZE more bytes than it is given. No counter may be used twice with one key. */
void cipher_encrypt(const CipherKey *key, uint64_t counter, Bytes associated, Bytes plain, uint8_t *out);

/* Writes that many fewer. False if anything was altered. */
bool cipher_decrypt(const CipherKey *key, uint64_t counter, Bytes associated, Bytes sealed, uint8_t *out);
