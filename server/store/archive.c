#include "server/store/archive.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/store/sqlite/copies.h"
#include "server/store/sqlite/schema.h"

typedef struct {
    char key[KEY_FILE_CAPACITY]; /* the text of the key file */
    int64_t version;
    int64_t runs;
} Contents;

static void relabel(Database *copy, int application, Contents *contents) {
    char label[64];
    text_format(label, sizeof label, "PRAGMA application_id = %d", application);
    database_script(copy, label);
    contents->runs = database_run(copy, "SELECT count(*) FROM runs", NULL);
}

static void pack(Database *copy, void *context) {
    Contents *contents = context;
    database_script(copy, "CREATE TABLE server_key (text TEXT NOT NULL) STRICT");
    database_run(copy, "INSERT INTO server_key VALUES (?1)", SQL_VALUES(SQL_TEXT(contents->key)));
    relabel(copy, BACKUP_APPLICATION_ID, contents);
}

static void unpack(Database *copy, void *context) {
    database_script(copy, "DROP TABLE server_key");
    relabel(copy, LIVE_APPLICATION_ID, context);
}

static Database *open_backup(const char *file, const char *name, Contents *contents, Error *error) {
    Error cause = {"there is no such file"};
    Database *backup = file_exists(file) ? database_open(file, ACCESS_READ, 0, &cause) : NULL;
    if (backup == NULL) {
        error_format(error, "Cannot read %s: %s.", name, cause.text);
        return NULL;
    }
    database_begin(backup, ACCESS_READ);
    const bool labelled = database_run(backup, "PRAGMA application_id", NULL) == BACKUP_APPLICATION_ID;
    contents->version = database_run(backup, "PRAGMA user_version", NULL);
    sqlite3_stmt *row = labelled ? database_query(backup, "SELECT text FROM server_key", NULL) : NULL;
    const bool has_key = labelled && database_next(backup, row);
    if (has_key) {
        database_text(row, 0, contents->key, sizeof contents->key);
    }
    /* SQLite would read the rest of a last page that was cut short as zeros. */
    const int64_t size =
        database_run(backup, "PRAGMA page_count", NULL) * database_run(backup, "PRAGMA page_size", NULL);
    if (database_end(backup, &cause) && has_key && file_stamp(file).size >= size) {
        return backup;
    }
    error_format(error, "%s is not a Flaprace backup, or is corrupt.", name);
    database_close(backup);
    return NULL;
}

static bool may_replace(const char *file, Error *error) {
    Contents contents;
    Database *earlier = open_backup(file, file, &contents, error);
    const bool replaceable = earlier != NULL || !file_exists(file);
    database_close(earlier);
    return replaceable || FAIL(error, "%s is there already, and is not a Flaprace backup. Name another file.", file);
}

bool archive_write(const DataFolder *data, const char *file, const Interrupt *interrupt, int64_t *runs, Error *error) {
    Contents contents = {.runs = 0};
    Database *database =
        may_replace(file, error) ? schema_open_to_read(data->database.text, &contents.version, error) : NULL;
    const bool written = database != NULL && data_folder_read_key(data, contents.key, error) &&
                         copies_write(database, file, interrupt, pack, &contents, error);
    database_close(database);
    *runs = contents.runs;
    return written;
}

static bool refuse_to_replace(const char *path, Error *error) {
    return FAIL(error,
                "%s is in the way, and nothing was restored. Move it away, or name an empty folder with --data-dir.",
                path);
}

static bool has_room_for(const DataFolder *data, const Contents *contents, Error *error) {
    /* A log left by another database would be played into this one. */
    static const char *const SUFFIXES[] = {"", "-wal", "-journal"};
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++) {
        Path path;
        text_format(path.text, sizeof path.text, "%s%s", data->database.text, SUFFIXES[i]);
        if (file_exists(path.text)) {
            return refuse_to_replace(path.text, error);
        }
    }
    char key[KEY_FILE_CAPACITY];
    return !file_exists(data->key.text) ||
           (data_folder_read_key(data, key, error) &&
            (strcmp(key, contents->key) == 0 || refuse_to_replace(data->key.text, error)));
}

bool archive_restore(const char *file, const char *name, const DataFolder *data, int64_t *runs, Error *error) {
    Contents contents = {.runs = 0};
    Database *backup = open_backup(file, name, &contents, error);
    const bool readable =
        backup != NULL && (contents.version <= (int64_t)MIGRATIONS.count ||
                           FAIL(error, "%s was written by a newer version of Flaprace. Upgrade to restore it.", name));
    FolderClaim claim = {.data = *data};
    /* The key goes first: a server that found the database without it would take a new one. */
    const bool restored = readable && folder_claim_take(&claim, error) && has_room_for(data, &contents, error) &&
                          file_write(data->key.text, contents.key, strlen(contents.key), FILE_PRIVATE, error) &&
                          copies_write(backup, data->database.text, NULL, unpack, &contents, error);
    folder_claim_release(&claim);
    database_close(backup);
    *runs = contents.runs;
    return restored;
}
