/* Deletes a player, so that their name is in none of the server's files. SQLite zeroes what is deleted, and page_wipe.h
 * what it leaves when it moves a row. That leaves the write-ahead log and the copies kept before migrations, which are
 * purged once the deletion has been committed. */
#pragma once

#include "server/store/sqlite/checkpointer.h"

typedef struct {
    bool found;     /* they had a row */
    bool moderated; /* the moderation list has changed */
} Erasure;

/* Within a transaction. What they began up to `now` is not saved from here on: see marks.h. A ban on them stays. */
Erasure erasure_delete(Database *database, PlayerId player, int64_t now);

/* Not within a transaction. Finishes every deletion so far, even one from before a crash. If it fails, call it again.
 */
bool erasure_purge(Database *database, Checkpointer *checkpointer, Error *error);
