/* Checkpoints the write-ahead log: copies its pages into the database's file. A thread does most of that while the
 * writer goes on saving. The log starts over only once all of it is copied, so the writer finishes off a long one.
 *
 * SQLite before 3.51.3 can lose commits if a checkpoint begins on a log that is all copied, just as another connection
 * writes and so starts that log over. So no connection checkpoints by itself, the thread and the writer take turns,
 * and neither begins unless there are new pages. */
#pragma once

#include "common/base/os/log.h"
#include "server/store/sqlite/database.h"

/* How long a read may keep checkpoints from getting any further before the log counts as held. */
#define WAL_HELD_AFTER SECONDS(15)

/* In pages of the log. */
typedef struct {
    uint32_t round;   /* the thread waits until there are this many to copy */
    uint32_t longest; /* from here on the writer checkpoints; from twice as many, it also waits for reads in its way */
} WalLimits;

typedef struct Checkpointer Checkpointer;

/* `spare` is the thread's own connection. With none, there is no thread, and the writer copies each long log whole. */
Checkpointer *checkpointer_create(Database *writing, Database *spare, WalLimits limits, Log *log);

/* Returns false if the last checkpoint failed, so that the file cannot be vouched for. */
bool checkpointer_destroy(Checkpointer *checkpointer);

/* For the writer's thread, once after each commit. What cannot be copied stays safe in the log. */
void checkpointer_step(Checkpointer *checkpointer);

/* For the same thread, about once a second. It tries again if the last checkpoint failed or fell short. */
WalCondition checkpointer_poll(Checkpointer *checkpointer, Micros now);

/* For the same thread. Copies all of the log and empties its file, so that no earlier version of a page is left. */
bool checkpointer_empty_log(Checkpointer *checkpointer, Error *error);

/* For the same thread. While the server's own backup reads, the writer never waits for a read, and none is a fault. */
void checkpointer_expect_read(Checkpointer *checkpointer, bool expected);
