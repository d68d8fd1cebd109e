/* Empties the save queue into the database. Whatever arrived during one commit shares the next, so a quiet server
 * saves at once and a busy one syncs the disk once for many runs. */
#pragma once

#include "common/base/log.h"
#include "server/records/records.h"
#include "server/store/checkpointer.h"
#include "server/store/database.h"
#include "server/store/progress.h"

typedef struct Writer Writer;

typedef struct {
    Database *database;
    Checkpointer *checkpointer;
    Queue *saves;
    StoreHealth *health;
    Log *log;
    uint32_t keep_days;
} WriterDef;

Writer *writer_create(const WriterDef *def);

/* Gives up on what is still in its batch or the queue, and logs how much that was. */
void writer_destroy(Writer *writer);

/* Tries one batch, and sends its receipts once it is on disk. */
Progress writer_step(Writer *writer);
