/* A player's own data as a JSON file, with a line for each item. docs/moderation.md describes it. */
#pragma once

#include "server/store/moderation/recent_addresses.h"
#include "server/store/sqlite/database.h"

/* The first part has all but the runs, and as many of those as fit. */
ExportPart export_read(Database *database, const PublicKey *key, uint64_t after_run, RecentAddresses *addresses);
