/* One player as the operator sees them. */
#pragma once

#include "server/store/moderation/recent_addresses.h"
#include "server/store/sqlite/database.h"

/* `latest` is how many of their latest runs to list. */
PlayerDetails details_read(Database *database, const PublicKey *key, uint32_t latest, RecentAddresses *addresses);
