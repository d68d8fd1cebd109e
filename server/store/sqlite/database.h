/* One thread's connection to SQLite. Values reach SQL only as parameters. The first failure in a transaction sticks
 * and makes the calls after it do nothing, so the code between begin and end reads straight, and only the end is
 * checked. */
#pragma once

#include <sqlite3.h>
#include <string.h>

#include "server/store/api/records.h"

typedef struct Database Database;

typedef enum {
    ACCESS_READ,
    ACCESS_WRITE,
    /* Needs no room on the disk, but takes no locks, and closing it drops those of this process's other connections.
     * So it is only for before the store is opened. */
    ACCESS_READ_ALONE,
} Access;

/* Text and blobs are not copied: they must last as long as their statement is stepped. */
typedef struct {
    int type; /* SQLITE_INTEGER, SQLITE_FLOAT, SQLITE_TEXT or SQLITE_BLOB; 0 ends a list */
    int64_t integer;
    double real;
    const void *bytes;
    size_t size;
} SqlValue;

#define SQL_INTEGER(value) ((SqlValue){.type = SQLITE_INTEGER, .integer = (int64_t)(value)})
#define SQL_REAL(value) ((SqlValue){.type = SQLITE_FLOAT, .real = (value)})
#define SQL_TEXT(text) ((SqlValue){.type = SQLITE_TEXT, .bytes = (text), .size = strlen(text)})
#define SQL_BLOB(data, length) ((SqlValue){.type = SQLITE_BLOB, .bytes = (data), .size = (length)})
#define SQL_KEY(key) SQL_BLOB((key)->bytes, KEY_SIZE)

/* The parameters ?1, ?2 and so on. */
#define SQL_VALUES(...) ((const SqlValue[]){__VA_ARGS__, {0}})

/* `lock_wait` is how long a statement waits for another connection's lock. */
Database *database_open(const char *path, Access access, Micros lock_wait, Error *error);
void database_close(Database *database);
sqlite3 *database_handle(Database *database);

/* Turns to write-ahead logging with commits that outlast a power cut. Nothing changes the file before this. If it
 * fails, each later write tries it again first. */
bool database_make_durable(Database *database, Error *error);

/* The pages in the write-ahead log after the latest transaction, or 0 if that added none. */
uint32_t database_wal_pages(const Database *database);

typedef enum {
    CHECKPOINT_PASSIVE,  /* stops short of pages that would change what a query in progress sees */
    CHECKPOINT_RESTART,  /* waits for such queries, and keeps out other writers meanwhile */
    CHECKPOINT_TRUNCATE, /* the same, and then empties the log's file */
} CheckpointMode;

typedef struct {
    WalCondition outcome; /* never WAL_HELD, which takes time to tell */
    uint32_t pages;       /* of the log that are now in the file too; 0 if that is not known */
    bool blocked;         /* by another connection */
    Error cause;
} CheckpointReport;

/* A checkpoint, which only checkpointer.h may begin. Not within a transaction. */
CheckpointReport database_checkpoint(Database *database, CheckpointMode mode);

/* Closing will leave the log as it is, for the next start to checkpoint whole. */
void database_keep_wal(Database *database);

/* A large cache has room for all that the largest batch changes. A small one keeps a server's memory flat as its
 * database grows. */
void database_size_cache(Database *database, bool large);

void database_begin(Database *database, Access access);

/* Commits; or, if anything failed, rolls back and gives SQLite's words for the cause. */
bool database_end(Database *database, Error *error);

/* SQLite's primary result code for the failure in the latest transaction, or SQLITE_OK. */
int database_failure(const Database *database);

bool database_met_corruption(const Database *database);

/* The file's full path, which is empty for a database in memory. */
const char *database_path(Database *database);

/* A way to give up long work. It is asked every few milliseconds. */
typedef struct {
    bool (*wanted)(void *context);
    void *context;
} Interrupt;

/* It must last until it is replaced. NULL is none. */
void database_set_interrupt(Database *database, Interrupt *interrupt);

/* Writes one snapshot into a file that is missing or empty, while others go on saving. Not within a transaction. */
bool database_copy(Database *database, const char *path, Error *error);

/* `sql` must be a constant, as it is compiled once and found again by its address. `values` may be NULL. */
sqlite3_stmt *database_query(Database *database, const char *sql, const SqlValue *values);

/* Moves to the next row, if there is one. */
bool database_next(Database *database, sqlite3_stmt *rows);

/* Copies a column of the current row, cut to fit. */
void database_text(sqlite3_stmt *row, int column, char *out, size_t capacity);

/* The same for bytes. Returns how many it copied. */
size_t database_blob(sqlite3_stmt *row, int column, void *out, size_t capacity);

/* Runs a statement for the first column of its first row, which is 0 if there is none. */
int64_t database_run(Database *database, const char *sql, const SqlValue *values);

/* Runs an INSERT for the id of its new row. */
int64_t database_insert(Database *database, const char *sql, const SqlValue *values);

/* Whether the latest INSERT, UPDATE or DELETE touched a row. */
bool database_changed(Database *database);

bool database_has_table(Database *database, const char *name);

/* Runs any number of statements, without keeping them. */
void database_script(Database *database, const char *sql);
