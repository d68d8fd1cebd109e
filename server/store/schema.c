#include "server/store/schema.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/file.h"

enum {
    APPLICATION_ID = 0x466c6170, /* "Flap" */
};

static bool refuse_unwritable(const char *path, const char *cause, Error *error) {
    return FAIL(error, "Cannot write %s: %s. Its folder must exist, and this user must be able to write to both.", path,
                cause);
}

static bool refuse_foreign(const char *path, Error *error) {
    return FAIL(error, "%s is not a Flaprace database, and was left as it is. Move it away, or use another folder.",
                path);
}

static bool refuse_corrupt(const char *path, Error *error) {
    return FAIL(error, "%s is corrupt, and was left as it is. Restore a backup, or move it away to start afresh.",
                path);
}

static bool explain(const Database *database, const char *path, const Error *cause, Error *error) {
    switch (database_failure(database)) {
    case SQLITE_NOTADB:
        return FAIL(error,
                    "%s is corrupt or is not a Flaprace database, and was left as it is. Restore a backup, or "
                    "move it away to start afresh.",
                    path);
    case SQLITE_CORRUPT:
        return refuse_corrupt(path, error);
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
        return refuse_unwritable(path, cause->text, error);
    case SQLITE_BUSY:
        return FAIL(error, "Cannot open %s: another program has it locked.", path);
    default:
        return FAIL(error, "Cannot open %s: %s.", path, cause->text);
    }
}

static int64_t read_version(Database *database) {
    return database_run(database, "PRAGMA user_version", NULL);
}

/* Asked of SQLite's own descriptor, as closing another would drop its locks. A database in memory has none. */
static int64_t file_size(Database *database) {
    sqlite3_file *file = NULL;
    sqlite3_int64 size = 0;
    sqlite3_file_control(database_handle(database), "main", SQLITE_FCNTL_FILE_POINTER, &file);
    if (file != NULL && file->pMethods != NULL) {
        file->pMethods->xFileSize(file, &size);
    }
    return size;
}

static bool is_sound(Database *database) {
    /* SQLite fills a last page that was cut short with zeros, and says nothing. */
    const int64_t page_size = database_run(database, "PRAGMA page_size", NULL);
    if (page_size == 0 || file_size(database) % page_size != 0) {
        return false;
    }
    sqlite3_stmt *faults = database_query(database, "PRAGMA quick_check(1)", NULL);
    const char *first = database_next(database, faults) ? (const char *)sqlite3_column_text(faults, 0) : NULL;
    return first != NULL && strcmp(first, "ok") == 0;
}

/* SQLite takes a file of one byte for an empty one, and would write over it; its size is reported as 0 too. Only a
 * file without pages may be read this way, since closing it drops SQLite's locks. */
static bool has_bytes(Database *database) {
    const char *path = sqlite3_db_filename(database_handle(database), "main");
    size_t size = 0;
    Error ignored;
    if (path != NULL && path[0] != '\0') {
        free(file_read(path, 0, &size, &ignored));
    }
    return size > 0;
}

static bool inspect(Database *database, const char *path, int64_t latest, int64_t *version, Error *error) {
    database_begin(database, ACCESS_READ);
    *version = read_version(database);
    const int64_t application = database_run(database, "PRAGMA application_id", NULL);
    const int64_t objects = database_run(database, "SELECT count(*) FROM sqlite_schema", NULL);
    const int64_t pages = database_run(database, "PRAGMA page_count", NULL);
    const bool ours = application == APPLICATION_ID && *version > 0;
    const bool sound = !ours || *version > latest || is_sound(database);
    Error cause;
    if (!database_end(database, &cause)) {
        return explain(database, path, &cause, error);
    }
    const bool blank = application == 0 && *version == 0 && objects == 0 && (pages > 0 || !has_bytes(database));
    if (!ours && !blank) {
        return refuse_foreign(path, error);
    }
    if (*version > latest) {
        return FAIL(error,
                    "%s was written by a newer version of Flaprace (format %lld; this one reads up to %lld), and was "
                    "left as it is. Upgrade, or restore an older backup.",
                    path, (long long)*version, (long long)latest);
    }
    return sound || refuse_corrupt(path, error);
}

/* All the steps are one transaction, so a file is never left between two releases. */
static bool migrate(Database *database, const Migrations *migrations, Error *cause) {
    database_begin(database, ACCESS_WRITE);
    for (size_t step = (size_t)read_version(database); step < migrations->count; step++) {
        char stamp[96];
        text_format(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %zu", APPLICATION_ID,
                    step + 1);
        database_script(database, migrations->steps[step]);
        database_script(database, stamp);
    }
    return database_end(database, cause);
}

static bool prepare(Database *database, const char *path, const Migrations *migrations, Error *error) {
    if (sqlite3_db_readonly(database_handle(database), "main") != 0) {
        return refuse_unwritable(path, "it is read-only", error);
    }
    const int64_t latest = (int64_t)migrations->count;
    int64_t version = 0;
    if (!inspect(database, path, latest, &version, error)) {
        return false;
    }
    Error cause;
    const bool ready =
        database_make_durable(database, &cause) && (version == latest || migrate(database, migrations, &cause));
    return ready || explain(database, path, &cause, error);
}

Database *schema_open(const char *path, const Migrations *migrations, Micros lock_wait, Error *error) {
    Error cause;
    Database *database = database_open(path, ACCESS_WRITE, lock_wait, &cause);
    if (database == NULL) {
        refuse_unwritable(path, cause.text, error);
        return NULL;
    }
    if (!prepare(database, path, migrations, error)) {
        database_close(database);
        return NULL;
    }
    return database;
}
