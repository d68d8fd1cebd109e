#include "server/store/connections.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/store/sqlite/schema.h"

#define LOCK_WAIT MILLISECONDS(250)

const char *const DATABASE_SUFFIXES[DATABASE_FILES] = {"", "-wal", "-shm"};

static const WalLimits WAL_LIMITS = {.round = 8192, .longest = 131072};

static bool open_each(Connections *connections, const char *path, bool threadless, Error *error) {
    /* To SQLite these two name a database that vanishes, and that a second connection cannot see. */
    if (path == NULL || path[0] == '\0' || (!threadless && strcmp(path, ":memory:") == 0)) {
        return FAIL(error, "The database needs the path of a file.");
    }
    connections->writing = schema_open(path, &MIGRATIONS, threadless ? 0 : LOCK_WAIT, error);
    if (connections->writing == NULL || threadless) {
        connections->reading = connections->writing;
        return connections->writing != NULL;
    }
    Error cause;
    connections->reading = database_open(path, ACCESS_READ, LOCK_WAIT, &cause);
    connections->checkpointing = connections->reading != NULL ? database_open(path, ACCESS_WRITE, 0, &cause) : NULL;
    if (connections->checkpointing == NULL) {
        database_close(connections->reading);
        database_close(connections->writing);
        return FAIL(error, "Cannot open %s: %s.", path, cause.text);
    }
    return true;
}

Connections *connections_open(const char *path, bool threadless, Log *log, Error *error) {
    Connections *connections = memory_new(1, sizeof *connections);
    if (!open_each(connections, path, threadless, error)) {
        free(connections);
        return NULL;
    }
    connections->checkpointer = checkpointer_create(connections->writing, connections->checkpointing, WAL_LIMITS, log);
    /* If the path is a link, SQLite keeps its other files beside the target. */
    const char *target = database_path(connections->writing);
    for (size_t i = 0; i < DATABASE_FILES && target[0] != '\0'; i++) {
        Path *file = &connections->paths[i];
        text_format(file->text, sizeof file->text, "%s%s", i == 0 ? path : target, DATABASE_SUFFIXES[i]);
        connections->inodes[i] = file_stamp(file->text).inode;
    }
    return connections;
}

void connections_close(Connections *connections) {
    bool suspect = !checkpointer_destroy(connections->checkpointer) || database_met_corruption(connections->reading);
    if (!connections_are_in_place(connections)) {
        /* Or SQLite would remove the files that now have those names. */
        database_keep_wal(connections->writing);
        suspect = true;
    }
    database_close(connections->checkpointing);
    if (connections->reading != connections->writing) {
        database_close(connections->reading);
    }
    /* The writer goes last, as only it can checkpoint the log and leave one file behind. */
    schema_close(connections->writing, suspect);
    free(connections);
}

bool connections_are_in_place(Connections *connections) {
    for (size_t i = 0; i < DATABASE_FILES; i++) {
        const FileStamp stamp = file_stamp(connections->paths[i].text);
        const uint64_t inode = stamp.inode;
        connections->inodes[i] = connections->inodes[i] != 0 ? connections->inodes[i] : inode;
        if (inode != connections->inodes[i]) {
            return false;
        }
        if (i == 0 && !connections->overwritten) {
            connections->overwritten = stamp.size < connections->size;
            connections->size = stamp.size;
        }
    }
    return !connections->overwritten;
}

int64_t connections_wal_bytes(const Connections *connections) {
    return file_stamp(connections->paths[1].text).size;
}
