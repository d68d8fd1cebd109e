/* Empties the save queue into the database. Whatever arrived during one commit shares the next, so a quiet server
 * saves at once and a busy one syncs the disk once for many runs. A batch that the database will not take is also
 * written to the outbox, and what is in the outbox is saved before anything else. */
#pragma once

#include "common/base/os/log.h"
#include "server/store/connections.h"
#include "server/store/moderation/recent_addresses.h"
#include "server/store/outbox.h"
#include "server/store/progress.h"

typedef struct Writer Writer;

typedef struct {
    Queue *saves;
    Outbox outbox;
    StoreHealth *health;
    RecentAddresses *addresses;
    Log *log;
    uint32_t keep_days; /* 0 prunes nothing */
} WriterDef;

Writer *writer_create(const WriterDef *def);

/* Leaves all that is still in its batch or the queue in the outbox. False if any of it was lost instead. */
bool writer_destroy(Writer *writer);

/* Tries one batch, and sends its receipts once it is where a restart would find it. */
Progress writer_step(Writer *writer, Connections *connections);

/* For about once a second: tries again to purge the files of deleted players, if that is still to do. */
void writer_poll(Writer *writer, Connections *connections);

Outbox *writer_outbox(Writer *writer);
