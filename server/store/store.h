/* Keeps every finished run in SQLite and answers for the leaderboards. It is reached only through queues. Saves and
 * queries each have a thread and a connection, so neither waits for the other, and a third thread folds the log into
 * the file. See docs/storage.md. */
#pragma once

#include "common/base/error.h"
#include "common/base/log.h"
#include "server/records/records.h"

enum {
    STORE_SAVE_CAPACITY = 65536, /* requests that may wait; past that, queue_push() refuses */
    STORE_QUERY_CAPACITY = 1024,
    STORE_KEEP_DAYS = 90,
};

typedef struct {
    const char *path; /* DIR/flaprace.db */
    Log *log;
    bool manual;        /* no threads: the caller runs store_pump(), and the path may be ":memory:" */
    Micros patience;    /* how long store_close() waits for a database that takes nothing; 0 means 5 s */
    uint32_t keep_days; /* older runs are pruned, unless they are bests; 0 means STORE_KEEP_DAYS */
} StoreDef;

typedef struct Store Store;

/* Makes the file if it is missing. One that is corrupt, another program's or a newer version's is left as it is. */
Store *store_open(const StoreDef *def, Error *error);

/* What a request holds becomes the store's once it has been pushed. */
StoreQueues store_queues(Store *store);

/* Stores what is queued, then answers the queries. What the database will not take now is kept for the next call.
 * Does nothing unless the store is manual. */
void store_pump(Store *store);

/* Stores all that is queued first, or logs how many runs it gave up on. Replies are still pushed, so their queues
 * must outlive this call. */
void store_close(Store *store);
