/* Takes runs away: one that an operator names, or those that are old and hold no place. A replay is in its run's row,
 * so the two always go together. */
#pragma once

#include "server/store/sqlite/database.h"

/* On each board where it was the player's best, their next best takes over. False if there is no such run. */
bool removal_remove_run(Database *database, int64_t run);

/* Puts its player's bests right, after a run has become ranked or unranked. */
void removal_correct_boards(Database *database, int64_t run);

/* Looks at up to `budget` more runs from before the last `keep_days`, and removes those that are no one's best, nor
 * hidden. Returns how many it removed. */
uint32_t removal_prune(Database *database, int64_t now, uint32_t keep_days, uint32_t budget);
