/* The moderation list in the database, where it lasts through restarts and goes into backups. */
#pragma once

#include "server/store/api/moderation.h"
#include "server/store/sqlite/database.h"

/* For the caller to free. */
ModerationList moderation_read(Database *database);

/* False if the list is full, even of entries that have not run out by `now`. */
bool moderation_add(Database *database, const ModerationEntry *entry, int64_t now);

/* False if there was no entry of that kind and subject. */
bool moderation_remove(Database *database, const ModerationEntry *entry);
