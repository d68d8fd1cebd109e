/* Players are their keys. A name is kept once, so a new one shows on all that its player has done. */
#pragma once

#include "server/store/sqlite/database.h"

/* These give the player's row, which is 0 for one who is not known. Of two with one id, it is the earlier's. */
int64_t players_find(Database *database, const PublicKey *key);
int64_t players_find_by_id(Database *database, PlayerId id);
int64_t players_enrol(Database *database, const PublicKey *key, int64_t now);

/* Returns how many it found. */
uint32_t players_find_keys(Database *database, IdRange ids, PublicKey *keys, uint32_t most);

typedef struct {
    PublicKey first;
    PublicKey last;
} KeyRange;

/* The lowest and the highest key that have those ids. */
KeyRange players_key_range(IdRange ids);

/* The key in a column of the current row, and its id. */
PublicKey players_key_in(sqlite3_stmt *row, int column);
PlayerId players_id_in(sqlite3_stmt *row, int column);

/* The look in a column of the current row, or if none was ever kept, the one that the game begins with. */
Look players_look_in(sqlite3_stmt *row, int column, PlayerId id);

/* Their row if it has this name and look already, and otherwise 0. It is cheaper than a rename that changes nothing. */
int64_t players_find_unchanged(Database *database, const PublicKey *key, const char *name, OptionalLook look);

void players_rename(Database *database, int64_t player, const char *name, OptionalLook look);

/* For an autopilot's run, which must not rename a player who has flown in person. */
void players_rename_automatic(Database *database, int64_t player, const char *name);

/* A hidden player still sees themselves. */
bool players_is_hidden_from(Database *database, int64_t player, const PublicKey *asker);
