/* The operator's orders in the database, where they last through restarts and go into backups. These open a connection
 * of their own and wait for the disk, so they are not for the tick thread. */
#pragma once

#include "server/records/orders.h"
#include "server/store/database.h"

/* Those in force at `now`, for the caller to free. */
Order *order_book_read(const char *path, Access access, int64_t now, size_t *count, Error *error);

/* Replaces any order of the same kind and subject, and forgets those that have run out. */
bool order_book_give(const char *path, const Order *order, int64_t now, Error *error);
bool order_book_lift(const char *path, OrderKind kind, uint64_t subject, bool *found, Error *error);

/* Every key that has a stored run. */
bool order_book_each_key(const char *path, Access access, void (*visit)(void *context, const PublicKey *key),
                         void *context, Error *error);
