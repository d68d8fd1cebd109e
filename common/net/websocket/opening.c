#include "common/net/websocket/opening.h"

#include <nettle/sha1.h>
#include <sodium.h>
#include <string.h>

#define PROTOCOL_GUID "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

enum {
    KEY_BYTES = 16,
};

static OpeningText in_base64(const uint8_t *bytes, size_t size) {
    OpeningText out;
    sodium_bin2base64(out.text, sizeof out.text, bytes, size, sodium_base64_VARIANT_ORIGINAL);
    return out;
}

OpeningText opening_new_key(Entropy *entropy) {
    uint8_t key[KEY_BYTES];
    entropy_fill(entropy, key, sizeof key);
    return in_base64(key, sizeof key);
}

bool opening_answer(const char *key, OpeningText *answer) {
    uint8_t bytes[KEY_BYTES];
    size_t size = 0;
    if (sodium_base642bin(bytes, sizeof bytes, key, strlen(key), NULL, &size, NULL, sodium_base64_VARIANT_ORIGINAL) !=
            0 ||
        size != KEY_BYTES) {
        return false;
    }
    struct sha1_ctx hash;
    uint8_t digest[SHA1_DIGEST_SIZE];
    sha1_init(&hash);
    sha1_update(&hash, strlen(key), (const uint8_t *)key);
    sha1_update(&hash, strlen(PROTOCOL_GUID), (const uint8_t *)PROTOCOL_GUID);
#ifdef FLAPRACE_NETTLE_3
    sha1_digest(&hash, sizeof digest, digest);
#else
    sha1_digest(&hash, digest);
#endif
    *answer = in_base64(digest, sizeof digest);
    return true;
}
