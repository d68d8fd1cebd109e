/* The index of players' names. It has a row for each word, with the name from that word on, so that a search is one
 * seek however many players there are. A player's rows are deleted with the player. */
#pragma once

#include "server/store/sqlite/database.h"

/* For whenever a player's name has changed. The old one is forgotten. */
void name_index_set(Database *database, int64_t player, const char *name);

/* Gives a migration the SQL function name_from_word(NAME, POSITION), which is NULL past the last word. */
void name_index_add_function(Database *database);
