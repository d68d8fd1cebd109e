#include "server/fleet/broker/envelope.h"

#include <sodium.h>

#include "common/wire/stream.h"

typedef struct {
    uint8_t bytes[crypto_aead_xchacha20poly1305_ietf_NPUBBYTES];
} Nonce;

CipherKey envelope_key(const KeyPair *keys) {
    CipherKey key;
    crypto_kdf_derive_from_key(key.bytes, sizeof key.bytes, 0, "envelope", keys->secret);
    return key;
}

static Nonce nonce_of(const Envelope *envelope) {
    Nonce nonce;
    bytes_put(nonce.bytes, envelope->instance, 8);
    bytes_put(nonce.bytes + 8, envelope->sequence, 8);
    bytes_put(nonce.bytes + 16, (uint64_t)envelope->sent_at, 8);
    return nonce;
}

static void stream_sender(Stream *stream, Envelope *envelope) {
    STREAM_BITS(stream, envelope->version, 16);
    STREAM_TEXT(stream, envelope->name);
    stream_align(stream);
}

static void stream_rest(Stream *stream, Envelope *envelope) {
    STREAM_BITS(stream, envelope->instance, 64);
    STREAM_BITS(stream, envelope->sequence, 64);
    STREAM_BITS(stream, envelope->sent_at, 48);
    STREAM_BITS(stream, envelope->to, 64);
    STREAM_BITS(stream, envelope->part, 8);
    STREAM_BITS(stream, envelope->kind, 8);
}

size_t envelope_seal(const CipherKey *key, Envelope envelope, Bytes body, uint8_t *out) {
    Stream stream = stream_writer(out, ENVELOPE_OVERHEAD - CIPHER_TAG_SIZE);
    stream_sender(&stream, &envelope);
    stream_rest(&stream, &envelope);
    const size_t header = stream_size(&stream);
    crypto_aead_xchacha20poly1305_ietf_encrypt(out + header, NULL, body.data, body.size, out, header, NULL,
                                               nonce_of(&envelope).bytes, key->bytes);
    return header + body.size + CIPHER_TAG_SIZE;
}

EnvelopeStatus envelope_open(const CipherKey *key, uint8_t *data, size_t size, Envelope *envelope, Bytes *body) {
    *envelope = (Envelope){0};
    Stream stream = stream_reader(data, size);
    stream_sender(&stream, envelope);
    if (stream.failed || (envelope->name[0] != '\0' && !node_name_is_valid(envelope->name))) {
        return ENVELOPE_MALFORMED;
    }
    if (envelope->version != FLEET_VERSION) {
        return ENVELOPE_OTHER_VERSION;
    }
    stream_rest(&stream, envelope);
    const size_t header = stream_size(&stream);
    if (stream.failed || size - header < CIPHER_TAG_SIZE) {
        return ENVELOPE_MALFORMED;
    }
    *body = (Bytes){data + header, size - header - CIPHER_TAG_SIZE};
    const int forged = crypto_aead_xchacha20poly1305_ietf_decrypt(
        data + header, NULL, NULL, data + header, size - header, data, header, nonce_of(envelope).bytes, key->bytes);
    return forged == 0 ? ENVELOPE_OPENED : ENVELOPE_OTHER_KEY;
}
