/* Keeps every finished run in SQLite and answers for the leaderboards. It is reached only through queues. Saves and
 * queries each have a thread and a connection, so neither waits for the other, and a third thread checkpoints. See
 * docs/storage.md. */
#pragma once

#include "common/base/os/log.h"
#include "server/store/api/records.h"
#include "server/store/backups.h"
#include "server/store/data_folder.h"

enum {
    STORE_SAVE_CAPACITY = 65536, /* requests that may wait; past that, queue_push() refuses */
    STORE_QUERY_CAPACITY = 1024,
};

typedef struct {
    const char *path;   /* DIR/flaprace.db */
    FolderClaim *claim; /* on DIR, with its key made; the store keeps it whole. May be NULL */
    Log *log;
    bool manual;        /* no threads: the caller runs store_pump(), and the path may be ":memory:" */
    uint32_t keep_days; /* older runs are pruned, unless they are bests; 0 prunes none */
    BackupPlan backups; /* needs a claim, and threads */
    /* If not NULL, gets the list as it stands, which can be had now even on a disk too full to answer queries. */
    ModerationList *moderation;
} StoreDef;

typedef struct Store Store;

/* Makes the file if it is missing. One that is corrupt, another program's or a newer version's is left as it is. */
Store *store_open(const StoreDef *def, Error *error);

/* What a request holds becomes the store's once it has been pushed. */
StoreQueues store_queues(Store *store);

/* Stores what is queued, then answers the queries. What the database will not take now is kept for the next call.
 * Does nothing unless the store is manual. */
void store_pump(Store *store, Micros now);

/* Stores all that is queued first, or leaves it in the outbox. False, with the cause in the log, if a restart will not
 * find everything. Replies are still pushed, so their queues must outlive this call. */
bool store_close(Store *store);
