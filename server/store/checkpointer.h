/* Folds the write-ahead log into the database's file. A thread does most of that while the writer goes on saving. The
 * log starts over only once all of it is folded, so the writer finishes off one that has grown long.
 *
 * SQLite before 3.51.3 can lose commits if a checkpoint begins on a log that is all folded, just as another connection
 * starts that log over. So no connection checkpoints by itself, the thread and the writer take turns, and neither
 * begins unless there are new pages. */
#pragma once

#include "common/base/log.h"
#include "server/store/database.h"

/* In pages of the log. */
typedef struct {
    uint32_t round;   /* the thread waits until there are this many to fold, as does another try after a failure */
    uint32_t longest; /* from here on the writer folds; from twice as many, it also waits for queries in its way */
} LogLimits;

typedef struct Checkpointer Checkpointer;

/* `spare` is the thread's own connection. With none, there is no thread, and the writer folds each long log whole. */
Checkpointer *checkpointer_create(Database *writing, Database *spare, LogLimits limits, Log *log);

/* Returns false if the last fold failed, so that the file cannot be vouched for. */
bool checkpointer_destroy(Checkpointer *checkpointer);

/* For the writer's thread, once after each commit. What cannot be folded stays safe in the log. */
void checkpointer_step(Checkpointer *checkpointer);
