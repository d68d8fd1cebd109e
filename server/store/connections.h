/* The store's connections to its database, one for each thread, and whether the files that they have open are still
 * the ones at their paths. A removed file goes on taking writes, which no restart would find. */
#pragma once

#include "common/base/os/file.h"
#include "server/store/sqlite/checkpointer.h"

enum {
    DATABASE_FILES = 3,
};

/* What SQLite adds to a database's name for each of its files: its own, its write-ahead log and that log's index. */
extern const char *const DATABASE_SUFFIXES[DATABASE_FILES];

typedef struct {
    Database *writing;
    Database *reading;       /* the same as `writing` if there are no threads */
    Database *checkpointing; /* NULL if there are none */
    Checkpointer *checkpointer;
    Path paths[DATABASE_FILES];
    uint64_t inodes[DATABASE_FILES]; /* 0 for a file that has not been made yet, as on a full disk */
    int64_t size;                    /* of the database's file, when it was last looked at */
    bool overwritten;                /* it has shrunk, as it does when another file is copied over it */
} Connections;

Connections *connections_open(const char *path, bool threadless, Log *log, Error *error);
void connections_close(Connections *connections);

/* These are for the writer's thread. */
bool connections_are_in_place(Connections *connections);
int64_t connections_wal_bytes(const Connections *connections);
