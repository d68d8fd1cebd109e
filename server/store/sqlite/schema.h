/* Opens the database: makes sure that the file is ours and sound, then brings it up to date. */
#pragma once

#include "server/store/sqlite/database.h"
#include "server/store/sqlite/migrations.h"

/* What a file says that it is. */
enum {
    LIVE_APPLICATION_ID = 0x466c6170,   /* "Flap" */
    BACKUP_APPLICATION_ID = 0x466c6142, /* "FlaB" */
};

/* A file that is refused is not changed, and the error names it and says what to do. One in an older format N is first
 * copied to PATH.format-N. */
Database *schema_open(const char *path, const Migrations *migrations, Micros lock_wait, Error *error);

/* Closes what schema_open() gave. Unless it is `suspect`, a large file need not be checked when it is next opened. */
void schema_close(Database *database, bool suspect);

/* For looking at a file that a server may be using. It is neither checked nor brought up to date. */
Database *schema_open_to_read(const char *path, int64_t *version, Error *error);
