#include "server/store/order_book.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

#define LOCK_WAIT SECONDS(5)

static Database *begin(const char *path, Access access, Error *error) {
    Database *database = database_open(path, access, LOCK_WAIT, error);
    if (database != NULL) {
        database_begin(database, access);
    }
    return database;
}

static bool end(Database *database, Error *error) {
    const bool done =
        database_end(database, error) || FAIL(error, "The database would not take that: %s.", error->text);
    database_close(database);
    return done;
}

Order *order_book_read(const char *path, Access access, int64_t now, size_t *count, Error *error) {
    Database *database = begin(path, access, error);
    if (database == NULL) {
        return NULL;
    }
    const size_t most =
        (size_t)database_run(database, "SELECT min(count(*), ?1) FROM orders", SQL_VALUES(SQL_INTEGER(MAX_ORDERS)));
    Order *orders = memory_new(most, sizeof *orders);
    sqlite3_stmt *row = database_query(database,
                                       "SELECT kind, subject, until, words FROM orders"
                                       " WHERE kind BETWEEN 0 AND ?2 - 1 AND (until = 0 OR until > ?1) ORDER BY kind",
                                       SQL_VALUES(SQL_INTEGER(now), SQL_INTEGER(ORDER_KIND_COUNT)));
    for (*count = 0; *count < most && database_next(database, row); ++*count) {
        Order *order = &orders[*count];
        *order = (Order){.kind = (OrderKind)sqlite3_column_int(row, 0),
                         .subject = (uint64_t)sqlite3_column_int64(row, 1),
                         .until = sqlite3_column_int64(row, 2)};
        database_text(row, 3, order->words, sizeof order->words);
        text_make_printable(order->words);
    }
    if (!end(database, error)) {
        free(orders);
        return NULL;
    }
    return orders;
}

bool order_book_give(const char *path, const Order *order, int64_t now, Error *error) {
    Database *database = begin(path, ACCESS_WRITE, error);
    if (database == NULL) {
        return false;
    }
    database_run(database, "DELETE FROM orders WHERE until BETWEEN 1 AND ?1", SQL_VALUES(SQL_INTEGER(now)));
    const bool has_room = database_run(database, "SELECT count(*) FROM orders", NULL) < MAX_ORDERS;
    if (has_room) {
        database_run(database, "INSERT OR REPLACE INTO orders (kind, subject, until, words) VALUES (?1, ?2, ?3, ?4)",
                     SQL_VALUES(SQL_INTEGER(order->kind), SQL_INTEGER(order->subject), SQL_INTEGER(order->until),
                                SQL_TEXT(order->words, strlen(order->words))));
    }
    return end(database, error) &&
           (has_room || FAIL(error, "There can be %d bans and other orders at most.", MAX_ORDERS));
}

bool order_book_lift(const char *path, OrderKind kind, uint64_t subject, bool *found, Error *error) {
    Database *database = begin(path, ACCESS_WRITE, error);
    if (database == NULL) {
        return false;
    }
    database_run(database, "DELETE FROM orders WHERE kind = ?1 AND subject = ?2",
                 SQL_VALUES(SQL_INTEGER(kind), SQL_INTEGER(subject)));
    *found = database_changed(database);
    return end(database, error);
}

bool order_book_each_key(const char *path, Access access, void (*visit)(void *context, const PublicKey *key),
                         void *context, Error *error) {
    Database *database = begin(path, access, error);
    if (database == NULL) {
        return false;
    }
    sqlite3_stmt *row =
        database_query(database, "SELECT key FROM players WHERE length(key) = ?1", SQL_VALUES(SQL_INTEGER(KEY_SIZE)));
    while (database_next(database, row)) {
        PublicKey key;
        memcpy(key.bytes, sqlite3_column_blob(row, 0), KEY_SIZE);
        visit(context, &key);
    }
    return end(database, error);
}
