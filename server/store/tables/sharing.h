/* Sharing a run as a challenge: one that is stored, or the replay of one that was flown with no server. */
#pragma once

#include "server/store/tables/runs.h"

/* A replay is flown again and stored as an unranked run, once however often it comes. Returns the run's id, or 0 if the
 * player has no such run, the replay does not hold, or either copies another player's. */
uint64_t sharing_share(Database *database, KnownBoards *known, const PublicKey *key, const Sharing *sharing);
