#include "common/net/crypto/cipher.h"

#include <sodium.h>

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

/* Four zero bytes, then the counter with its lowest byte first. */
static Nonce nonce_of(uint64_t counter) {
    Nonce nonce = {{0}};
    for (size_t i = 4; i < sizeof nonce.bytes; i++, counter >>= 8U) {
        nonce.bytes[i] = (uint8_t)counter;
    }
    return nonce;
}

void cipher_encrypt(const CipherKey *key, uint64_t counter, Bytes associated, Bytes plain, uint8_t *out) {
    const Nonce nonce = nonce_of(counter);
    crypto_aead_chacha20poly1305_ietf_encrypt(out, NULL, plain.data, plain.size, associated.data, associated.size, NULL,
                                              nonce.bytes, key->bytes);
}

bool cipher_decrypt(const CipherKey *key, uint64_t counter, Bytes associated, Bytes sealed, uint8_t *out) {
    const Nonce nonce = nonce_of(counter);
    return crypto_aead_chacha20poly1305_ietf_decrypt(out, NULL, NULL, sealed.data, sealed.size, associated.data,
                                                     associated.size, nonce.bytes, key->bytes) == 0;
}
