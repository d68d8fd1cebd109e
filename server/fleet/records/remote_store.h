/* A game node's store: the same queues as the real one's, with the records service behind them. */
#pragma once

#include "server/fleet/broker/fleet.h"
#include "server/store/api/records.h"

typedef struct RemoteStore RemoteStore;

RemoteStore *remote_store_open(void);
StoreQueues remote_store_queues(RemoteStore *store);
bool remote_store_close(RemoteStore *store);
