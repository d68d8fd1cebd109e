/* Challenges and the tries at them. A try is an unranked run, and is on its challenge's board and no other. */
#pragma once

#include "server/store/sqlite/database.h"

/* Puts a try that has been stored on its challenge's board, unless it is there already or is a copy, and
 * completes its receipt. Returns true if it is the first with which the player has beaten another's challenge. */
bool challenges_enter_try(Database *database, const PublicKey *key, const RunRecord *run, RunReceipt *receipt);

/* Lets anyone open one of the player's runs. False if they have no such run, or it is a copy. */
bool challenges_share(Database *database, const PublicKey *key, uint64_t run, int64_t now);
/* The run that the player shared from a race, or 0. */
uint64_t challenges_find_shared(Database *database, const PublicKey *key, uint64_t race);

/* False unless the run is ranked or shared. */
bool challenges_read(Database *database, uint64_t run, const PublicKey *asker, Challenge *challenge);
OwnChallenges challenges_list(Database *database, const PublicKey *key);

Challengers challenges_find_untold(Database *database);
/* The player has been told of the tries up to this one. */
void challenges_mark_told(Database *database, const PublicKey *key, uint64_t latest_try);
