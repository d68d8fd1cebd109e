/* The seasons. A run belongs to the one in which it was stored, as told by its id, so no change of the clock can move
 * a run into another season or reopen one that has ended. */
#pragma once

#include "server/store/sqlite/database.h"

/* The current season's number, or 0 if none was ever started. */
uint32_t seasons_current(Database *database);

/* 0 for a run from before the first. */
uint32_t seasons_of_run(Database *database, int64_t run);

/* Number 0 asks for the current one. All zeroes if there is no such season. */
Season seasons_read(Database *database, uint32_t number);
