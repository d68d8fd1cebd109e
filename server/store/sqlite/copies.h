/* Copies a database to a file that is private to its owner, and that appears only once it is whole and sound. */
#pragma once

#include "server/store/sqlite/database.h"

/* Changes the copy before it is put in place, within a transaction. */
typedef void CopyEditor(Database *copy, void *context);

/* Replaces any file at `path`. `edit` may be NULL. So may `interrupt`; with one, the copy is also paced to leave the
 * disk to others. */
bool copies_write(Database *database, const char *path, const Interrupt *interrupt, CopyEditor *edit, void *context,
                  Error *error);
