/* A backup: one SQLite file that holds a snapshot of the database and the server's key. */
#pragma once

#include "server/store/data_folder.h"

/* Safe while a server uses the folder. It replaces an earlier backup, but no other file. Both count the `runs`. */
bool archive_write(const DataFolder *data, const char *file, int64_t *runs, Error *error);

/* Never replaces a database, or a different key. */
bool archive_restore(const char *file, const DataFolder *data, int64_t *runs, Error *error);
