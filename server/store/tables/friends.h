/* Whom each player has raced in private rooms, and how those races went. Each has one list, since a row for each pair
 * would be 39,800 writes for a full room. A list may name players who have been removed; they are on no board. */
#pragma once

#include "server/store/sqlite/database.h"

enum {
    MAX_FRIENDS = 400, /* past that, those raced longest ago are forgotten */
};

typedef struct {
    int64_t player;
    uint32_t place; /* 0 if the race did not count for them */
    bool led;       /* it counts that they finished ahead of others */
} PartyMember;

/* Makes each of these players a friend of the others, and counts who beat whom. */
void friends_meet(Database *database, const PartyMember *party, size_t count);

/* Returns how many there are. */
size_t friends_read(Database *database, int64_t player, int64_t friends[MAX_FRIENDS]);

/* Zeroes unless they have raced in a private room. */
HeadToHead friends_head_to_head(Database *database, int64_t player, int64_t other);
