/* A backup: one SQLite file that holds a snapshot of the database and the server's key. */
#pragma once

#include "server/store/data_folder.h"
#include "server/store/sqlite/database.h"

/* Safe while a server uses the folder. It replaces an earlier backup, but no other file. `interrupt` may be NULL.
 * Both count the `runs`. */
bool archive_write(const DataFolder *data, const char *file, const Interrupt *interrupt, int64_t *runs, Error *error);

/* Never replaces a database, or a different key. Errors call the file by `name`. */
bool archive_restore(const char *file, const char *name, const DataFolder *data, int64_t *runs, Error *error);
