/* One player as the operator sees them. */
#pragma once

#include "server/store/sqlite/database.h"

/* All but their addresses. `latest` is how many of their latest runs to list. */
PlayerDetails details_read(Database *database, const PublicKey *key, uint32_t latest);
