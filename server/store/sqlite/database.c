#include "server/store/sqlite/database.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/store/sqlite/page_wipe.h"

typedef struct {
    const char *sql;
    sqlite3_stmt *compiled;
} Statement;

struct Database {
    sqlite3 *handle;
    Statement *statements;
    size_t statement_count;
    int failure;
    Error cause;
    bool met_corruption;
    bool owes_durability;
    bool syncs_fully;
    bool has_large_cache;
    uint32_t wal_pages;
    PageWipe wipe;
};

/* Counting its memory would have SQLite take a lock for every allocation. This can be set only before its first use. */
__attribute__((constructor)) static void stop_counting_memory(void) {
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

/* SQLite says SQLITE_FULL only of a plain write. It has other words for a full disk when a file must grow or be made.
 */
static bool is_out_of_room(sqlite3 *handle, int result) {
    const int cause = sqlite3_system_errno(handle);
    return (result == SQLITE_IOERR || result == SQLITE_CANTOPEN) &&
           (sqlite3_extended_errcode(handle) == SQLITE_IOERR_SHMSIZE || cause == ENOSPC || cause == EFBIG);
}

static bool check(Database *database, int result) {
    const bool fine = result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE;
    if (!fine && database->failure == SQLITE_OK) {
        const bool full = is_out_of_room(database->handle, result);
        database->failure = full ? SQLITE_FULL : result;
        database->met_corruption = database->met_corruption || result == SQLITE_CORRUPT || result == SQLITE_NOTADB;
        const char *words = full ? sqlite3_errstr(SQLITE_FULL) : sqlite3_errmsg(database->handle);
        error_format(&database->cause, "%s", result == SQLITE_CORRUPT ? "the database is corrupt" : words);
    }
    return database->failure == SQLITE_OK;
}

/* SQLite would read a name like "file:..." as a URI. Release it with sqlite3_free(). */
static char *plain_path(const char *path) {
    return sqlite3_mprintf("%s%s", text_starts_with(path, "file:") ? "./" : "", path);
}

/* It takes the place of SQLite's own hook, which would checkpoint. */
static int note_wal_pages(void *context, sqlite3 *handle, const char *name, int pages) {
    (void)handle;
    (void)name;
    Database *database = context;
    database->wal_pages = (uint32_t)pages;
    return SQLITE_OK;
}

Database *database_open(const char *path, Access access, Micros lock_wait, Error *error) {
    char *plain = plain_path(path);
    const int flags = access == ACCESS_WRITE ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    sqlite3 *handle = NULL;
    const int result =
        sqlite3_open_v2(plain, &handle, flags | SQLITE_OPEN_NOMUTEX, access == ACCESS_READ_ALONE ? "unix-none" : NULL);
    sqlite3_free(plain);
    if (result != SQLITE_OK) {
        error_format(error, "%s", sqlite3_errstr(result));
        sqlite3_close(handle);
        return NULL;
    }
    sqlite3_busy_timeout(handle, (int)(lock_wait / MILLISECONDS(1)));
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_FKEY, 1, NULL);
    /* Closing would otherwise checkpoint a leftover log into a file that we have refused. */
    sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);

    if (access == ACCESS_READ_ALONE) {
        /* The log's index is then kept in memory, and not in a file. */
        sqlite3_exec(handle, "PRAGMA locking_mode = EXCLUSIVE", NULL, NULL, NULL);
    }

    Database *database = memory_new(1, sizeof *database);
    database->handle = handle;
    if (access == ACCESS_WRITE) {
        sqlite3_exec(handle, "PRAGMA secure_delete = ON", NULL, NULL, NULL);
        page_wipe_install(&database->wipe, handle);
    }
    sqlite3_wal_hook(handle, note_wal_pages, database);
    return database;
}

void database_close(Database *database) {
    if (database == NULL) {
        return;
    }
    for (size_t i = 0; i < database->statement_count; i++) {
        sqlite3_finalize(database->statements[i].compiled);
    }
    sqlite3_close(database->handle);
    free(database->statements);
    free(database);
}

sqlite3 *database_handle(Database *database) {
    return database->handle;
}

/* On macOS a plain fsync stops at the drive's cache. */
static void sync_fully(Database *database) {
    if (!database->syncs_fully) {
        database_script(database, "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
        database->syncs_fully = database->failure == SQLITE_OK;
    }
}

static void turn_durable(Database *database) {
    /* For a new file. A run changes a few bytes in each of several scattered pages, and each is logged whole. */
    database_script(database, "PRAGMA page_size = 1024");
    sync_fully(database);
    database_script(database, "PRAGMA journal_mode = WAL;"
                              "PRAGMA journal_size_limit = 134217728;"
                              "PRAGMA temp_store = MEMORY;");
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    database->owes_durability = database->failure != SQLITE_OK;
}

bool database_make_durable(Database *database, Error *error) {
    database->failure = SQLITE_OK;
    turn_durable(database);
    return database->failure == SQLITE_OK || FAIL(error, "%s", database->cause.text);
}

uint32_t database_wal_pages(const Database *database) {
    return database->wal_pages;
}

CheckpointReport database_checkpoint(Database *database, CheckpointMode mode) {
    static const int MODES[] = {[CHECKPOINT_PASSIVE] = SQLITE_CHECKPOINT_PASSIVE,
                                [CHECKPOINT_RESTART] = SQLITE_CHECKPOINT_RESTART,
                                [CHECKPOINT_TRUNCATE] = SQLITE_CHECKPOINT_TRUNCATE};
    database->failure = SQLITE_OK;
    sync_fully(database);
    /* A connection finds the log only by reading. */
    database_run(database, "PRAGMA user_version", NULL);
    int pages = 0;
    int result = database->failure;
    if (result == SQLITE_OK) {
        result = sqlite3_wal_checkpoint_v2(database->handle, "main", MODES[mode], NULL, &pages);
    }
    if (result == SQLITE_BUSY || check(database, result)) {
        return (CheckpointReport){
            .outcome = WAL_WELL, .pages = pages > 0 ? (uint32_t)pages : 0, .blocked = result == SQLITE_BUSY};
    }
    const bool unsynced = sqlite3_extended_errcode(database->handle) == SQLITE_IOERR_FSYNC;
    return (CheckpointReport){.outcome = unsynced ? WAL_UNSYNCED : WAL_FAILING, .cause = database->cause};
}

void database_keep_wal(Database *database) {
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
}

void database_size_cache(Database *database, bool large) {
    if (large != database->has_large_cache) {
        database->has_large_cache = large;
        database_script(database, large ? "PRAGMA cache_size = -65536" : "PRAGMA cache_size = -2000"); /* KiB */
    }
}

void database_begin(Database *database, Access access) {
    database->failure = SQLITE_OK;
    database->wal_pages = 0;
    if (access == ACCESS_WRITE && database->owes_durability) {
        turn_durable(database);
    }
    database_run(database, access == ACCESS_WRITE ? "BEGIN IMMEDIATE" : "BEGIN", NULL);
}

bool database_end(Database *database, Error *error) {
    /* A statement left on a row would hold its snapshot open. */
    for (size_t i = 0; i < database->statement_count; i++) {
        sqlite3_reset(database->statements[i].compiled);
    }
    database_run(database, "COMMIT", NULL);
    if (sqlite3_get_autocommit(database->handle) == 0) {
        sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
    }
    return database->failure == SQLITE_OK || FAIL(error, "%s", database->cause.text);
}

int database_failure(const Database *database) {
    return database->failure;
}

bool database_met_corruption(const Database *database) {
    return database->met_corruption;
}

const char *database_path(Database *database) {
    const char *path = sqlite3_db_filename(database->handle, "main");
    return path != NULL ? path : "";
}

static int ask_interrupt(void *context) {
    const Interrupt *interrupt = context;
    return interrupt->wanted(interrupt->context);
}

void database_set_interrupt(Database *database, Interrupt *interrupt) {
    const int steps = 10000; /* of SQLite's virtual machine, between two questions */
    sqlite3_progress_handler(database->handle, steps, interrupt != NULL ? ask_interrupt : NULL, interrupt);
}

bool database_copy(Database *database, const char *path, Error *error) {
    char *plain = plain_path(path);
    database->failure = SQLITE_OK;
    database_run(database, "VACUUM INTO ?1", SQL_VALUES(SQL_TEXT(plain)));
    sqlite3_free(plain);
    return database->failure == SQLITE_OK || FAIL(error, "%s", database->cause.text);
}

static sqlite3_stmt *compile(Database *database, const char *sql) {
    const size_t count = database->statement_count;
    for (size_t i = 0; i < count; i++) {
        if (database->statements[i].sql == sql) {
            sqlite3_reset(database->statements[i].compiled);
            return database->statements[i].compiled;
        }
    }
    sqlite3_stmt *compiled = NULL;
    if (check(database, sqlite3_prepare_v3(database->handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &compiled, NULL))) {
        database->statements = memory_grow(database->statements, count, count + 1, sizeof(Statement));
        database->statements[database->statement_count++] = (Statement){.sql = sql, .compiled = compiled};
    }
    return compiled;
}

static int bind_value(sqlite3_stmt *statement, int index, const SqlValue *value) {
    /* SQLite would take a null pointer for NULL, rather than for something empty. */
    const void *bytes = value->bytes != NULL ? value->bytes : "";
    const size_t size = value->bytes != NULL ? value->size : 0;
    switch (value->type) {
    case SQLITE_TEXT:
        return sqlite3_bind_text64(statement, index, bytes, size, SQLITE_STATIC, SQLITE_UTF8);
    case SQLITE_BLOB:
        return sqlite3_bind_blob64(statement, index, bytes, size, SQLITE_STATIC);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, index, value->real);
    default:
        return sqlite3_bind_int64(statement, index, value->integer);
    }
}

sqlite3_stmt *database_query(Database *database, const char *sql, const SqlValue *values) {
    sqlite3_stmt *statement = database->failure == SQLITE_OK ? compile(database, sql) : NULL;
    for (int i = 0; statement != NULL && values != NULL && values[i].type != 0; i++) {
        check(database, bind_value(statement, i + 1, &values[i]));
    }
    return statement;
}

bool database_next(Database *database, sqlite3_stmt *rows) {
    if (database->failure != SQLITE_OK) {
        return false;
    }
    const int result = sqlite3_step(rows);
    return check(database, result) && result == SQLITE_ROW;
}

void database_text(sqlite3_stmt *row, int column, char *out, size_t capacity) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    text_copy(out, capacity, text != NULL ? text : "");
}

size_t database_blob(sqlite3_stmt *row, int column, void *out, size_t capacity) {
    const void *bytes = sqlite3_column_blob(row, column);
    const size_t size = (size_t)min_i32(sqlite3_column_bytes(row, column), (int32_t)capacity);
    if (size > 0) {
        memcpy(out, bytes, size);
    }
    return size;
}

int64_t database_run(Database *database, const char *sql, const SqlValue *values) {
    sqlite3_stmt *rows = database_query(database, sql, values);
    const int64_t first = database_next(database, rows) ? sqlite3_column_int64(rows, 0) : 0;
    check(database, sqlite3_reset(rows));
    return first;
}

int64_t database_insert(Database *database, const char *sql, const SqlValue *values) {
    database_run(database, sql, values);
    return database->failure == SQLITE_OK ? sqlite3_last_insert_rowid(database->handle) : 0;
}

bool database_changed(Database *database) {
    return database->failure == SQLITE_OK && sqlite3_changes(database->handle) > 0;
}

bool database_has_table(Database *database, const char *name) {
    return database_run(database, "SELECT 1 FROM sqlite_schema WHERE name = ?1", SQL_VALUES(SQL_TEXT(name))) != 0;
}

void database_script(Database *database, const char *sql) {
    if (database->failure == SQLITE_OK) {
        check(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
    }
}
