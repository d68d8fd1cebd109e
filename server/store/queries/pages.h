/* Reads one page of a leaderboard. Every page starts from a seek in an index, however far down it is. */
#pragma once

#include "common/model/board.h"
#include "common/model/key.h"
#include "server/store/sqlite/database.h"

bool pages_query_is_valid(const BoardQuery *query);

/* For a valid query. One who asks for the page around them and is not on the board gets the top. */
Board pages_read(Database *database, const BoardQuery *query, const PublicKey *asker, int64_t now,
                 const PageStart *start);
