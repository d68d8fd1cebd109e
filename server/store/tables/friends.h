/* Whom each player has raced in private rooms. Each has one list, since a row for each pair would be 39,800 writes for
 * a full room. A list may name players who have been removed; they are on no board. */
#pragma once

#include "server/store/sqlite/database.h"

enum {
    MAX_FRIENDS = 400, /* past that, those raced longest ago are forgotten */
};

/* Makes each of these players a friend of the others. Sorts `party`. */
void friends_meet(Database *database, int64_t *party, size_t count);

/* Returns how many there are. */
size_t friends_read(Database *database, int64_t player, int64_t friends[MAX_FRIENDS]);
