#include "server/store/outbox.h"

#include "server/store/api/request_codec.h"

enum {
    FORMAT = 1,
};

/* It is opened for each use unless it is kept open, so that the file is always the one at its path. */
static Database *open_file(Outbox *outbox, Error *cause) {
    if (outbox->open != NULL) {
        return outbox->open;
    }
    Database *database = database_open(outbox->path.text, ACCESS_WRITE, SECONDS(1), cause);
    if (database != NULL && outbox->keeps_open && database_make_durable(database, cause)) {
        outbox->open = database;
    }
    return database;
}

static Database *begin(Outbox *outbox, Error *cause) {
    Database *database = open_file(outbox, cause);
    if (database != NULL) {
        database_begin(database, ACCESS_READ);
        database_script(database, "CREATE TABLE IF NOT EXISTS saves"
                                  " (id INTEGER PRIMARY KEY, format INTEGER NOT NULL, request BLOB NOT NULL) STRICT");
    }
    return database;
}

static bool end(const Outbox *outbox, Database *database, Error *cause) {
    const bool done = database != NULL && database_end(database, cause);
    if (database != outbox->open) {
        database_close(database);
    }
    return done;
}

/* Decodes up to `most` saves into `requests`, or with NULL only checks them. Returns how many were sound. */
static size_t decode_saves(Database *database, int64_t first_row, StoreRequest *requests, size_t most) {
    sqlite3_stmt *rows = database_query(database, "SELECT id, format, request FROM saves WHERE id >= ?1 ORDER BY id",
                                        SQL_VALUES(SQL_INTEGER(first_row)));
    size_t count = 0;
    for (StoreRequest request; count < most && database_next(database, rows); count++) {
        const uint8_t *bytes = sqlite3_column_blob(rows, 2);
        if (sqlite3_column_int64(rows, 0) != first_row + (int64_t)count || sqlite3_column_int(rows, 1) != FORMAT ||
            !request_decode(bytes, (size_t)sqlite3_column_bytes(rows, 2), &request)) {
            break;
        }
        if (requests != NULL) {
            requests[count] = request;
        } else {
            store_request_free(&request);
        }
    }
    return count;
}

void outbox_place(Outbox *outbox, const char *database_path) {
    *outbox = (Outbox){0};
    text_format(outbox->path.text, sizeof outbox->path.text, "%s-outbox", database_path);
}

bool outbox_open(Outbox *outbox, const char *database_path, Error *error) {
    outbox_place(outbox, database_path);
    const char *path = outbox->path.text;
    if (file_stamp(path).size == 0) {
        return true;
    }
    Error cause = {"it is damaged, or a newer version wrote it"};
    Database *database = begin(outbox, &cause);
    bool sound = false;
    if (database != NULL) {
        outbox->first_row = database_run(database, "SELECT min(id) FROM saves", NULL);
        outbox->count = (size_t)database_run(database, "SELECT count(*) FROM saves", NULL);
        sound = decode_saves(database, outbox->first_row, NULL, outbox->count) == outbox->count;
    }
    return (end(outbox, database, &cause) && sound) ||
           FAIL(error,
                "Cannot read the unsaved runs in %s: %s. It was left as it is; move it away to start without them.",
                path, cause.text);
}

void outbox_keep_open(Outbox *outbox) {
    outbox->keeps_open = true;
}

void outbox_close(Outbox *outbox) {
    if (outbox->open != NULL) {
        database_close(outbox->open);
        outbox->open = NULL;
        if (outbox->count == 0) {
            file_remove(outbox->path.text);
        }
    }
}

bool outbox_write(Outbox *outbox, size_t place, const StoreRequest *requests, size_t count, Error *error) {
    Error cause;
    Database *database = begin(outbox, &cause);
    for (size_t i = 0; database != NULL && i < count; i++) {
        size_t size = 0;
        uint8_t *bytes = request_encode(&requests[i], &size);
        database_run(database, "INSERT OR REPLACE INTO saves VALUES (?1, ?2, ?3)",
                     SQL_VALUES(SQL_INTEGER(outbox->first_row + (int64_t)(place + i)), SQL_INTEGER(FORMAT),
                                SQL_BLOB(bytes, size)));
        free(bytes);
    }
    if (!end(outbox, database, &cause)) {
        return FAIL(error, "Cannot write %s: %s.", outbox->path.text, cause.text);
    }
    outbox->count = place + count > outbox->count ? place + count : outbox->count;
    return true;
}

bool outbox_read(Outbox *outbox, StoreRequest *requests, size_t count, Error *error) {
    Error cause = {"it has been changed or removed"};
    Database *database = begin(outbox, &cause);
    const size_t found = database != NULL ? decode_saves(database, outbox->first_row, requests, count) : 0;
    if (end(outbox, database, &cause) && found == count) {
        return true;
    }
    for (size_t i = 0; i < found; i++) {
        store_request_free(&requests[i]);
    }
    return FAIL(error, "Cannot read %s: %s.", outbox->path.text, cause.text);
}

void outbox_drop(Outbox *outbox, size_t count) {
    count = count < outbox->count ? count : outbox->count;
    outbox->first_row += (int64_t)count;
    outbox->count -= count;
    if (outbox->count == 0 && outbox->open == NULL) {
        file_remove(outbox->path.text);
        return;
    }
    Error ignored; /* what stays is only saved twice, which changes nothing */
    Database *database = begin(outbox, &ignored);
    if (database != NULL) {
        database_run(database, "DELETE FROM saves WHERE id < ?1", SQL_VALUES(SQL_INTEGER(outbox->first_row)));
    }
    end(outbox, database, &ignored);
    if (outbox->open != NULL) {
        database_checkpoint(outbox->open, CHECKPOINT_TRUNCATE); /* the log would grow, and keep players' names */
    }
}
