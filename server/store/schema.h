/* Opens the database for writing: makes sure that the file is ours and sound, then brings it up to date. */
#pragma once

#include "server/store/database.h"
#include "server/store/migrations.h"

/* A file that is refused is not changed, and the error names it and says what to do. */
Database *schema_open(const char *path, const Migrations *migrations, Micros lock_wait, Error *error);
