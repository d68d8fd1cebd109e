/* A game node's store: the same queues as the real one's, with the records service behind them. Saves have a thread of
 * their own, for the outbox's disk. Queries and the moderation list are seen to on the fleet's. */
#pragma once

#include "server/fleet/broker/fleet.h"
#include "server/store/api/records.h"
#include "server/store/data_folder.h"

typedef struct RemoteStore RemoteStore;

typedef struct {
    Fleet *fleet;           /* it adds itself, as PART_RECORDS */
    const DataFolder *data; /* for the outbox and the latest moderation list; NULL keeps neither */
    Entropy entropy;
    Log *log;
    bool manual; /* no thread: saves are seen to in fleet_update() too */
    /* Is given each new list, to keep. */
    void (*moderate)(void *context, ModerationList list);
    void *context;
} RemoteStoreDef;

RemoteStore *remote_store_open(const RemoteStoreDef *def, Error *error);
StoreQueues remote_store_queues(RemoteStore *store);

/* Hands over the list that the last process kept, if there is one. Before the fleet starts. */
void remote_store_recall_list(RemoteStore *store);

/* Once the fleet's thread has stopped, and before the rooms are destroyed. It calls and replies to nobody after this.
 */
void remote_store_detach(RemoteStore *store);

/* After that. It updates the fleet for up to three seconds, so that the last saves are confirmed, and leaves any that
 * are not in the outbox. False if a restart will not find them all. */
bool remote_store_close(RemoteStore *store);
