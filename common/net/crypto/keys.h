/* Key pairs, and the files that keep them. */
#pragma once

#include "common/base/bytes.h"
#include "common/base/error.h"
#include "common/model/key.h"
#include "common/net/crypto/entropy.h"

#define KEY_FILE_LABEL "flaprace-secret-key-1:"

typedef struct {
    PublicKey public_key;
    uint8_t secret[KEY_SIZE];
} KeyPair;

typedef struct {
    char text[96];
} SecretText;

KeyPair keys_generate(Entropy *entropy);
KeyPair keys_from_secret(const uint8_t secret[KEY_SIZE]);

/* A number that only the holder of the secret can work out, and that tells nothing about the secret or any other. */
uint64_t keys_derive(const KeyPair *keys, const char *purpose, uint64_t index);

/* The same, of some bytes as well: a signature that only the holder of the secret can make or check. */
uint64_t keys_sign(const KeyPair *keys, const char *purpose, uint64_t index, Bytes data);

/* The one line of a key file, which a player may also carry as text. */
SecretText keys_format(const KeyPair *keys);
bool keys_parse(const char *text, KeyPair *keys);

bool keys_load(const char *path, KeyPair *keys, Error *error);

/* Only its owner can read the file. */
bool keys_save(const char *path, const KeyPair *keys, Error *error);

/* Reads the key file, or makes it if there is none. One that cannot be read is reported and left as it is. */
bool keys_load_or_create(const char *path, Entropy *entropy, KeyPair *keys, Error *error);
