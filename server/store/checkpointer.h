/* Folds the write-ahead log into the database's file. A thread does most of that while the writer goes on saving; the
 * writer waits only to finish off a log that has grown long, as it starts over only once all of it is folded.
 *
 * SQLite before 3.51.3 can lose commits if a checkpoint begins on a log that is all folded, just as another connection
 * starts that log over. So no connection checkpoints by itself, and these take turns and begin only on new pages. */
#pragma once

#include "server/store/database.h"

/* In pages of the log. */
typedef struct {
    uint32_t round;   /* the thread waits until there are this many to fold */
    uint32_t longest; /* from here on, the writer waits */
} LogLimits;

typedef struct Checkpointer Checkpointer;

/* `spare` is the thread's own connection. With none, there is no thread, and the writer folds each long log whole. */
Checkpointer *checkpointer_create(Database *writing, Database *spare, LogLimits limits);
void checkpointer_destroy(Checkpointer *checkpointer);

/* For the writer's thread, after each commit. What cannot be folded now stays safe in the log until a later call. */
void checkpointer_step(Checkpointer *checkpointer);
