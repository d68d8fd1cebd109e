/* Players are their keys. A name is kept once, so a new one shows on all that its player has done. */
#pragma once

#include "common/base/key.h"
#include "server/store/database.h"

/* These give the player's row, which is 0 for one who is not known. */
int64_t players_find(Database *database, const PublicKey *key);
int64_t players_enrol(Database *database, const PublicKey *key, int64_t now);

void players_rename(Database *database, int64_t player, const char *name);
