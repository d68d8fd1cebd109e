#include "common/net/crypto/keys.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/bytes.h"
#include "common/base/os/file.h"

enum {
    KEY_FILE_MAX_SIZE = 256,
};

KeyPair keys_from_secret(const uint8_t secret[KEY_SIZE]) {
    KeyPair keys;
    memcpy(keys.secret, secret, KEY_SIZE);
    crypto_scalarmult_base(keys.public_key.bytes, secret);
    return keys;
}

KeyPair keys_generate(Entropy *entropy) {
    uint8_t secret[KEY_SIZE];
    entropy_fill(entropy, secret, sizeof secret);
    return keys_from_secret(secret);
}

uint64_t keys_derive(const KeyPair *keys, const char *purpose, uint64_t index) {
    return keys_sign(keys, purpose, index, (Bytes){(const uint8_t *)"", 0});
}

uint64_t keys_sign(const KeyPair *keys, const char *purpose, uint64_t index, Bytes data) {
    uint8_t bytes[crypto_generichash_BYTES];
    bytes_put(bytes, index, sizeof index);
    crypto_generichash_state state;
    crypto_generichash_init(&state, keys->secret, sizeof keys->secret, sizeof bytes);
    crypto_generichash_update(&state, (const uint8_t *)purpose, strlen(purpose) + 1);
    crypto_generichash_update(&state, bytes, sizeof index);
    crypto_generichash_update(&state, data.data, data.size);
    crypto_generichash_final(&state, bytes, sizeof bytes);
    return bytes_get(bytes, sizeof(uint64_t));
}

SecretText keys_format(const KeyPair *keys) {
    PublicKey secret; /* written the same way */
    memcpy(secret.bytes, keys->secret, KEY_SIZE);
    SecretText out;
    text_format(out.text, sizeof out.text, KEY_FILE_LABEL "%s", key_format(&secret).text);
    return out;
}

bool keys_parse(const char *text, KeyPair *keys) {
    char line[KEY_FILE_MAX_SIZE + 1];
    PublicKey secret;
    if (!text_trim(line, sizeof line, text) || !text_starts_with(line, KEY_FILE_LABEL) ||
        !key_parse(line + strlen(KEY_FILE_LABEL), &secret)) {
        return false;
    }
    *keys = keys_from_secret(secret.bytes);
    return true;
}

bool keys_load(const char *path, KeyPair *keys, Error *error) {
    char *text = file_read_text(path, KEY_FILE_MAX_SIZE, error);
    const bool loaded = text != NULL && (keys_parse(text, keys) || FAIL(error, "%s is not a Flaprace key file.", path));
    free(text);
    return loaded;
}

bool keys_save(const char *path, const KeyPair *keys, Error *error) {
    char line[KEY_FILE_MAX_SIZE];
    text_format(line, sizeof line, "%s\n", keys_format(keys).text);
    return file_write(path, line, strlen(line), FILE_PRIVATE, error);
}

bool keys_load_or_create(const char *path, Entropy *entropy, KeyPair *keys, Error *error) {
    if (file_exists(path)) {
        return (keys_load(path, keys, error) ||
                FAIL(error, "%s Restore it, or move it away to start with a new key.", error->text)) &&
               file_make_private(path, error);
    }
    *keys = keys_generate(entropy);
    return keys_save(path, keys, error);
}
