/* The key that each server had when it was first met, kept as lines of "HOST:PORT KEY" in a player's folder. */
#pragma once

#include "common/base/os/address.h"
#include "common/model/key.h"

/* Sets `known`, and `key` if it is. False if the file is there and cannot be read. */
bool known_servers_find(const char *folder, const Endpoint *server, bool *known, PublicKey *key, Error *error);

/* Keeps every other line as it is. */
bool known_servers_remember(const char *folder, const Endpoint *server, const PublicKey *key, Error *error);
