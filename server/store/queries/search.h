/* Finds players by tag, and by name through name_index.h. No search reads more than a few hundred rows. */
#pragma once

#include "server/store/sqlite/database.h"

SearchResults search_players(Database *database, const SearchQuery *query);
