/* Who this player is: a key pair made on first launch, and the folder that it and their other files are kept in. */
#pragma once

#include "common/base/os/file.h"
#include "common/net/crypto/keys.h"

typedef struct {
    KeyPair keys;
    Path folder;
    uint32_t copy; /* of the game, counted from 1 */
    FileLock *lock;
} Identity;

/* `data_dir` may be NULL for the user's own data folder. A second copy of the game that runs at the same time is a
 * second player, and gets a folder of its own inside the first. */
bool identity_open(Identity *identity, const char *data_dir, Entropy *entropy, Error *error);
void identity_close(Identity *identity);

/* Writes the secret key to a file that does not exist yet. */
bool identity_export(const Identity *identity, const char *path, Error *error);

/* Puts other keys in the folder. The key that they replace is kept there, as identity-TAG.key. */
bool identity_replace(const Identity *identity, const KeyPair *keys, Error *error);

/* The same with the keys of an exported file, and becomes that player. */
bool identity_import(Identity *identity, const char *path, Error *error);
