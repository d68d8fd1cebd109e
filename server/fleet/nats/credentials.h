/* A .creds file: a NATS user's JWT and seed. libnats can read one itself, but not one with Windows line endings. */
#pragma once

#include <nats/nats.h>

#include "common/base/error.h"

/* Checks the file now. It is read again for each connection, so it can be renewed, and `path` must last. */
bool credentials_use(natsOptions *options, const char *path, Error *error);
