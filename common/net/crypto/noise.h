/* The Noise_XX_25519_ChaChaPoly_SHA256 handshake. In three messages, each side proves that it holds its key and both
 * agree on keys for what follows:
 *
 *     -> e
 *     <- e, ee, s, es
 *     -> s, se
 */
#pragma once

#include "common/net/crypto/cipher.h"
#include "common/net/crypto/keys.h"

enum {
    NOISE_HASH_SIZE = 32,
    NOISE_MAX_OVERHEAD = 2 * KEY_SIZE + 2 * CIPHER_TAG_SIZE, /* what a message adds to its payload */
};

typedef enum {
    NOISE_INITIATOR,
    NOISE_RESPONDER,
} NoiseRole;

typedef struct {
    NoiseRole role;
    uint32_t messages; /* written or read so far */
    KeyPair own_static;
    KeyPair own_ephemeral;
    PublicKey remote_static; /* proven once the message that carries it has been read */
    PublicKey remote_ephemeral;
    uint8_t chaining_key[NOISE_HASH_SIZE];
    uint8_t hash[NOISE_HASH_SIZE];
    bool has_key;
    CipherKey key;
    uint64_t counter;
} Noise;

/* Both sides must give the same prologue. */
void noise_start(Noise *noise, NoiseRole role, Bytes prologue, const KeyPair *own_static, const KeyPair *ephemeral);

/* These are false when called out of turn or given anything forged, after which the handshake is to be dropped.
 * `out` needs room for the payload and NOISE_MAX_OVERHEAD, and `payload` for the whole message. */
bool noise_write(Noise *noise, Bytes payload, uint8_t *out, size_t *out_size);
bool noise_read(Noise *noise, Bytes message, uint8_t *payload, size_t *payload_size);

bool noise_finished(const Noise *noise);

/* Gives the keys of a finished handshake, and wipes it. */
void noise_split(Noise *noise, CipherKey *sending, CipherKey *receiving);
