/* On a course that is known in advance, the Daily's or a challenge's, finds whether a run copies another player's. The
 * work does not grow with the number of runs: it looks at the leaders, and at a few that an index picks out. */
#pragma once

#include "server/store/sqlite/database.h"

/* For a run that is about to be stored. */
bool originals_is_copy(Database *database, int64_t player, const RunRecord *run);

/* For a replay that has been sent to be shared, whatever its course. `player` is 0 for one who is not stored. */
bool originals_is_copied_upload(Database *database, int64_t player, const RunRecord *run);

/* For a run that was no copy, once it is stored as `id`, so that copies of it are found. */
void originals_add(Database *database, int64_t player, int64_t id, const RunRecord *run);
/* The same for a stored run that has been shared, since anyone can now fetch its replay. */
void originals_add_shared(Database *database, int64_t id);
