/* Copies a database to a file that is private to its owner, and that appears only once it is whole and sound. */
#pragma once

#include "server/store/sqlite/database.h"

/* Changes the copy before it is put in place, within a transaction. */
typedef void CopyEditor(Database *copy, void *context);

/* Replaces any file at `path`. `edit` may be NULL. */
bool copies_write(Database *database, const char *path, CopyEditor *edit, void *context, Error *error);
