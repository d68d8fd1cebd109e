#include "common/net/crypto/noise.h"

#include <sodium.h>
#include <string.h>

/* Exactly NOISE_HASH_SIZE bytes, so it is the first hash as it stands. */
static const char PROTOCOL_NAME[] = "Noise_XX_25519_ChaChaPoly_SHA256";

typedef enum {
    TOKEN_END,
    TOKEN_E,
    TOKEN_S,
    TOKEN_EE,
    TOKEN_ES,
    TOKEN_SE,
} Token;

enum {
    MESSAGE_COUNT = 3,
};

static const Token PATTERN[MESSAGE_COUNT][5] = {
    {TOKEN_E},
    {TOKEN_E, TOKEN_EE, TOKEN_S, TOKEN_ES},
    {TOKEN_S, TOKEN_SE},
};

static void mix_hash(Noise *noise, Bytes data) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, noise->hash, sizeof noise->hash);
    crypto_hash_sha256_update(&state, data.data, data.size);
    crypto_hash_sha256_final(&state, noise->hash);
}

/* HKDF with two outputs. `first` may be the chaining key itself. */
static void derive(const uint8_t *chaining_key, Bytes input, uint8_t *first, uint8_t *second) {
    uint8_t secret[NOISE_HASH_SIZE];
    uint8_t block[NOISE_HASH_SIZE + 1] = {1};
    crypto_auth_hmacsha256(secret, input.data, input.size, chaining_key);
    crypto_auth_hmacsha256(first, block, 1, secret);
    memcpy(block, first, NOISE_HASH_SIZE);
    block[NOISE_HASH_SIZE] = 2;
    crypto_auth_hmacsha256(second, block, sizeof block, secret);
    sodium_memzero(secret, sizeof secret);
    sodium_memzero(block, sizeof block);
}

/* A token names the initiator's key first. False for a remote key that gives no secret. */
static bool mix_exchange(Noise *noise, Token token) {
    const Token own_static_token = noise->role == NOISE_INITIATOR ? TOKEN_SE : TOKEN_ES;
    const KeyPair *own = token == own_static_token ? &noise->own_static : &noise->own_ephemeral;
    const bool remote_is_static = token != TOKEN_EE && token != own_static_token;
    const PublicKey *remote = remote_is_static ? &noise->remote_static : &noise->remote_ephemeral;
    uint8_t shared[KEY_SIZE];
    if (crypto_scalarmult(shared, own->secret, remote->bytes) != 0) {
        return false;
    }
    derive(noise->chaining_key, (Bytes){shared, sizeof shared}, noise->chaining_key, noise->key.bytes);
    sodium_memzero(shared, sizeof shared);
    noise->has_key = true;
    noise->counter = 0;
    return true;
}

static size_t tag_size(const Noise *noise) {
    return noise->has_key ? CIPHER_TAG_SIZE : 0;
}

static size_t put(Noise *noise, Bytes plain, bool encrypted, uint8_t *out) {
    const size_t size = plain.size + (encrypted ? CIPHER_TAG_SIZE : 0);
    if (encrypted) {
        cipher_encrypt(&noise->key, noise->counter++, (Bytes){noise->hash, sizeof noise->hash}, plain, out);
    } else if (size > 0) {
        memcpy(out, plain.data, size);
    }
    mix_hash(noise, (Bytes){out, size});
    return size;
}

/* Takes a field of `plain_size` bytes off the front of `rest`. */
static bool take(Noise *noise, Bytes *rest, size_t plain_size, bool encrypted, uint8_t *out) {
    const Bytes field = {rest->data, plain_size + (encrypted ? CIPHER_TAG_SIZE : 0)};
    if (field.size > rest->size) {
        return false;
    }
    if (!encrypted) {
        memcpy(out, field.data, field.size);
    } else if (!cipher_decrypt(&noise->key, noise->counter++, (Bytes){noise->hash, sizeof noise->hash}, field, out)) {
        return false;
    }
    mix_hash(noise, field);
    *rest = (Bytes){rest->data + field.size, rest->size - field.size};
    return true;
}

static bool is_own_turn(const Noise *noise) {
    return (noise->messages % 2 == 0) == (noise->role == NOISE_INITIATOR);
}

void noise_start(Noise *noise, NoiseRole role, Bytes prologue, const KeyPair *own_static, const KeyPair *ephemeral) {
    *noise = (Noise){.role = role, .own_static = *own_static, .own_ephemeral = *ephemeral};
    memcpy(noise->hash, PROTOCOL_NAME, sizeof noise->hash);
    memcpy(noise->chaining_key, noise->hash, sizeof noise->chaining_key);
    mix_hash(noise, prologue);
}

bool noise_write(Noise *noise, Bytes payload, uint8_t *out, size_t *out_size) {
    if (noise_finished(noise) || !is_own_turn(noise)) {
        return false;
    }
    size_t size = 0;
    for (const Token *token = PATTERN[noise->messages]; *token != TOKEN_END; token++) {
        if (*token == TOKEN_E) {
            size += put(noise, (Bytes){noise->own_ephemeral.public_key.bytes, KEY_SIZE}, false, out + size);
        } else if (*token == TOKEN_S) {
            size += put(noise, (Bytes){noise->own_static.public_key.bytes, KEY_SIZE}, true, out + size);
        } else if (!mix_exchange(noise, *token)) {
            return false;
        }
    }
    *out_size = size + put(noise, payload, noise->has_key, out + size);
    noise->messages++;
    return true;
}

bool noise_read(Noise *noise, Bytes message, uint8_t *payload, size_t *payload_size) {
    if (noise_finished(noise) || is_own_turn(noise)) {
        return false;
    }
    bool valid = true;
    for (const Token *token = PATTERN[noise->messages]; valid && *token != TOKEN_END; token++) {
        if (*token == TOKEN_E) {
            valid = take(noise, &message, KEY_SIZE, false, noise->remote_ephemeral.bytes);
        } else if (*token == TOKEN_S) {
            valid = take(noise, &message, KEY_SIZE, true, noise->remote_static.bytes);
        } else {
            valid = mix_exchange(noise, *token);
        }
    }
    if (!valid || message.size < tag_size(noise)) {
        return false;
    }
    *payload_size = message.size - tag_size(noise);
    if (!take(noise, &message, *payload_size, noise->has_key, payload)) {
        return false;
    }
    noise->messages++;
    return true;
}

bool noise_finished(const Noise *noise) {
    return noise->messages >= MESSAGE_COUNT;
}

void noise_split(Noise *noise, CipherKey *sending, CipherKey *receiving) {
    const bool initiator = noise->role == NOISE_INITIATOR;
    derive(noise->chaining_key, (Bytes){noise->hash, 0}, initiator ? sending->bytes : receiving->bytes,
           initiator ? receiving->bytes : sending->bytes);
    sodium_memzero(noise, sizeof *noise);
}
