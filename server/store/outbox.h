/* Saves that wait for the database, in a small SQLite file of their own, so that they outlive the process. Unless it
 * is kept open, the file is there only while it holds any. Saves are numbered by their place in line, from 0. For one
 * thread. */
#pragma once

#include "common/base/os/file.h"
#include "server/store/sqlite/database.h"

typedef struct {
    Path path;
    int64_t first_row;
    size_t count;
    bool keeps_open;
    Database *open; /* once it has been used, if it is kept open */
} Outbox;

/* Finds what an earlier process left. A file that cannot be read is an error, and is left as it is. */
bool outbox_open(Outbox *outbox, const char *database_path, Error *error);

/* For an outbox that every save passes through, as a game node's: a write then costs one sync. */
void outbox_keep_open(Outbox *outbox);

/* Lets go of one that is kept open. */
void outbox_close(Outbox *outbox);

/* Starts an empty one, beside another database. */
void outbox_place(Outbox *outbox, const char *database_path);

/* Puts saves at `place` and after, over any that are there. `place` is at most the count. */
bool outbox_write(Outbox *outbox, size_t place, const StoreRequest *requests, size_t count, Error *error);

/* Copies the first `count` saves, for the caller to free. */
bool outbox_read(Outbox *outbox, StoreRequest *requests, size_t count, Error *error);

/* Forgets the first `count` saves, now that they are committed. */
void outbox_drop(Outbox *outbox, size_t count);
