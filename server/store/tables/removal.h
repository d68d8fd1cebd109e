/* Takes runs away: one that an operator names, or those that are old and hold no place. A replay is in its run's row,
 * so the two always go together. */
#pragma once

#include "server/store/sqlite/database.h"

/* On each board where it was the player's best, their next best takes over. False if there is no such run. */
bool removal_remove_run(Database *database, int64_t run);

/* Puts its player's bests right, after a run has become ranked or unranked. */
void removal_correct_boards(Database *database, int64_t run);

typedef struct {
    uint32_t keep_days;
    int64_t last_challenge; /* that has been looked at; it starts as 0 */
} Pruning;

/* Looks at up to `budget` more runs from before the last `keep_days`, and removes those that are no one's best, nor
 * hidden, nor a challenge. It also ends a few challenges that nobody has tried, and that were last shared before then.
 * Returns how many runs it removed. */
uint32_t removal_prune(Database *database, Pruning *pruning, int64_t now, uint32_t budget);
