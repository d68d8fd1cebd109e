#include "server/store/sqlite/schema.h"

#include <stdlib.h>

#include "common/base/os/file.h"
#include "server/store/sqlite/copies.h"
#include "server/store/sqlite/integrity.h"
#include "server/store/sqlite/name_index.h"

static const Micros READER_LOCK_WAIT = SECONDS(10);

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

/* SQLite takes a file of one byte for an empty one, and would write over it; its size is reported as 0 too. Only a
 * file without pages may be read this way, since closing it drops SQLite's locks. */
static bool has_bytes(Database *database) {
    const char *path = database_path(database);
    size_t size = 0;
    Error ignored;
    if (path[0] != '\0') {
        free(file_read(path, 0, &size, &ignored));
    }
    return size > 0;
}

typedef struct {
    const char *path;
    int64_t latest;  /* the newest format that can be read */
    bool vouched;    /* its pages need no check */
    int64_t version; /* as found; 0 for a blank file */
} Inspection;

static bool refuse_newer(const Inspection *file, Error *error) {
    return FAIL(error,
                "%s was written by a newer version of Flaprace (format %lld; this one reads up to %lld), and was "
                "left as it is. Upgrade, or restore an older backup.",
                file->path, (long long)file->version, (long long)file->latest);
}

static bool inspect(Database *database, Inspection *file, Error *error) {
    database_begin(database, ACCESS_READ);
    file->version = read_version(database);
    const int64_t application = database_run(database, "PRAGMA application_id", NULL);
    const int64_t objects = database_run(database, "SELECT count(*) FROM sqlite_schema", NULL);
    const int64_t pages = database_run(database, "PRAGMA page_count", NULL);
    const bool ours = application == LIVE_APPLICATION_ID && file->version > 0;
    const bool sound = !ours || file->version > file->latest || file->vouched || integrity_check(database, CHECK_PAGES);
    Error cause;
    if (!database_end(database, &cause)) {
        return explain(database, file->path, &cause, error);
    }
    if (application == BACKUP_APPLICATION_ID) {
        return FAIL(error,
                    "%s is a backup. Move it out of the folder, and unpack it with: flaprace-server restore FILE",
                    file->path);
    }
    const bool blank = application == 0 && file->version == 0 && objects == 0 && (pages > 0 || !has_bytes(database));
    if (!ours && !blank) {
        return refuse_foreign(file->path, error);
    }
    if (file->version > file->latest) {
        return refuse_newer(file, error);
    }
    return sound || refuse_corrupt(file->path, error);
}

/* All the steps are one transaction, so a file is never left between two releases. */
static bool migrate(Database *database, const Migrations *migrations, Error *cause) {
    name_index_add_function(database);
    database_begin(database, ACCESS_WRITE);
    for (size_t step = (size_t)read_version(database); step < migrations->count; step++) {
        char stamp[96];
        text_format(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %zu", LIVE_APPLICATION_ID,
                    step + 1);
        database_script(database, migrations->steps[step]);
        database_script(database, stamp);
    }
    return database_end(database, cause);
}

static bool keep_old_format(Database *database, const Inspection *file, Error *error) {
    Path copy;
    Error cause = {"The path is too long."};
    const bool kept =
        text_format(copy.text, sizeof copy.text, "%s.format-%lld", file->path, (long long)file->version) &&
        copies_write(database, copy.text, NULL, NULL, NULL, &cause);
    return kept || FAIL(error, "%s needs an upgrade, but could not be backed up first, and was left as it is. %s",
                        file->path, cause.text);
}

static bool prepare(Database *database, Inspection *file, const Migrations *migrations, Error *error) {
    if (!inspect(database, file, error)) {
        return false;
    }
    const bool current = file->version == file->latest;
    if (!current && file->version > 0 && !keep_old_format(database, file, error)) {
        return false;
    }
    Error cause;
    const bool ready = database_make_durable(database, &cause) && (current || migrate(database, migrations, &cause));
    return ready || (current && database_failure(database) == SQLITE_FULL) ||
           explain(database, file->path, &cause, error);
}

static Database *connect_to_write(const char *path, Micros lock_wait, Error *error) {
    Error cause = {"it is read-only"};
    Database *database = database_open(path, ACCESS_WRITE, lock_wait, &cause);
    if (database == NULL || sqlite3_db_readonly(database_handle(database), "main") != 0) {
        database_close(database);
        refuse_unwritable(path, cause.text, error);
        return NULL;
    }
    return database;
}

/* Connections share an index of the log through a file, for which a full disk has no room. One that has the database
 * to itself needs none, so it can do the inspecting. The real one then fails until there is room, and recovers. */
static Database *open_on_full_disk(Inspection *file, Micros lock_wait, Error *error) {
    Database *alone = connect_to_write(file->path, lock_wait, error);
    if (alone == NULL) {
        return NULL;
    }
    database_script(alone, "PRAGMA locking_mode = EXCLUSIVE");
    const bool usable = inspect(alone, file, error) &&
                        (file->version == file->latest || FAIL(error, "Cannot %s %s: the disk is full.",
                                                               file->version > 0 ? "upgrade" : "make", file->path));
    database_close(alone);
    Database *database = usable ? connect_to_write(file->path, lock_wait, error) : NULL;
    if (database != NULL) {
        Error expected;
        database_make_durable(database, &expected);
    }
    return database;
}

Database *schema_open(const char *path, const Migrations *migrations, Micros lock_wait, Error *error) {
    Database *database = connect_to_write(path, lock_wait, error);
    if (database == NULL) {
        return NULL;
    }
    Inspection file = {
        .path = path, .latest = (int64_t)migrations->count, .vouched = integrity_take_voucher(database_path(database))};
    if (prepare(database, &file, migrations, error)) {
        return database;
    }
    const bool full = database_failure(database) == SQLITE_FULL && file.version == 0;
    database_close(database);
    return full ? open_on_full_disk(&file, lock_wait, error) : NULL;
}

void schema_close(Database *database, bool suspect) {
    Path path;
    const bool sound = text_copy(path.text, sizeof path.text, database_path(database)) && !suspect &&
                       !database_met_corruption(database);
    database_close(database);
    if (sound) {
        integrity_leave_voucher(path.text);
    }
}

Database *schema_open_to_read(const char *path, int64_t *version, Error *error) {
    Error cause = {"there is no such file"};
    Database *database = file_exists(path) ? database_open(path, ACCESS_READ, READER_LOCK_WAIT, &cause) : NULL;
    if (database == NULL) {
        error_format(error, "Cannot read %s: %s. Name the server's folder with --data-dir.", path, cause.text);
        return NULL;
    }
    Inspection file = {.path = path, .latest = (int64_t)MIGRATIONS.count, .vouched = true};
    if (!inspect(database, &file, error) || (file.version == 0 && !refuse_foreign(path, error))) {
        database_close(database);
        return NULL;
    }
    *version = file.version;
    return database;
}
