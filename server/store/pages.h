/* Reads one page of a leaderboard. Every page starts from a seek in an index, however far down it is. */
#pragma once

#include "common/base/key.h"
#include "common/sim/board.h"
#include "server/store/database.h"

bool pages_query_is_valid(const BoardQuery *query);

/* For a valid query. One who asks for the page around them and is not on the board gets the top. `after_run` is
 * as in a request. */
Board pages_read(Database *database, const BoardQuery *query, const PublicKey *asker, int64_t now, int64_t after_run);
