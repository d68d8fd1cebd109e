#include "common/net/crypto/entropy.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/bytes.h"

/* Every use of libsodium starts from an Entropy, so this is where the library is started. */
static void start_sodium(void) {
    if (sodium_init() < 0) {
        fputs("cannot start libsodium\n", stderr);
        abort();
    }
}

Entropy entropy_from_system(void) {
    start_sodium();
    Entropy entropy;
    randombytes_buf(entropy.key, sizeof entropy.key);
    return entropy;
}

Entropy entropy_from_seed(uint64_t seed) {
    start_sodium();
    Entropy entropy = {{0}};
    bytes_put(entropy.key, seed, sizeof seed);
    return entropy;
}

Entropy entropy_split(Entropy *entropy) {
    Entropy child;
    entropy_fill(entropy, child.key, sizeof child.key);
    return child;
}

void entropy_fill(Entropy *entropy, void *out, size_t size) {
    /* The key is replaced at every draw, so a later leak of it tells nothing about keys made earlier. */
    uint8_t keys[2][sizeof entropy->key];
    randombytes_buf_deterministic(keys, sizeof keys, entropy->key);
    memcpy(entropy->key, keys[0], sizeof entropy->key);
    randombytes_buf_deterministic(out, size, keys[1]);
    sodium_memzero(keys, sizeof keys);
}

uint64_t entropy_number(Entropy *entropy) {
    uint8_t bytes[sizeof(uint64_t)];
    entropy_fill(entropy, bytes, sizeof bytes);
    return bytes_get(bytes, sizeof bytes);
}
