/* Players are their keys. A name is kept once, so a new one shows on all that its player has done. */
#pragma once

#include "common/base/key.h"
#include "server/store/database.h"

/* These give the player's row, which is 0 for one who is not known. Of two with one id, it is the earlier's. */
int64_t players_find(Database *database, const PublicKey *key);
int64_t players_find_by_id(Database *database, PlayerId id);
int64_t players_enrol(Database *database, const PublicKey *key, int64_t now);

/* The id of the key in a column of the current row. */
PlayerId players_id_in(sqlite3_stmt *row, int column);

void players_rename(Database *database, int64_t player, const char *name);

/* Their runs, replays, places and friends go with them. */
void players_remove(Database *database, int64_t player);
