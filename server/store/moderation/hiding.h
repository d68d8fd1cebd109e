/* Hides runs from the boards, and restores them. A hidden run is unranked and is no try, so no board's query needs to
 * know of hiding; `hidden_runs` remembers what it was. To hide a player is to hide each of their runs. */
#pragma once

#include "server/store/sqlite/database.h"

/* False if there is no such run. Any player can be hidden, even before their first run. */
bool hiding_set(Database *database, const Hiding *hiding, HidingOutcome *outcome);

/* For a run that a hidden player has just had saved. */
void hiding_hide_new_run(Database *database, const PublicKey *key, uint64_t run);
