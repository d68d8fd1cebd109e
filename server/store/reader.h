/* Answers the query queue. Each answer comes from one snapshot of the database. */
#pragma once

#include "common/base/os/log.h"
#include "common/base/os/queue.h"
#include "server/store/moderation/recent_addresses.h"
#include "server/store/progress.h"
#include "server/store/sqlite/database.h"

typedef struct Reader Reader;

Reader *reader_create(Queue *queries, RecentAddresses *addresses, Log *log);
void reader_destroy(Reader *reader);

/* Answers a few queries. One that cannot be answered gets a reply that says so, and is not tried again. */
Progress reader_step(Reader *reader, Database *database);
