#include "server/fleet/records/remote_store.h"

#include "common/base/memory.h"
#include "server/store/store.h"

struct RemoteStore {
    StoreQueues queues;
    StoreHealth health;
};

RemoteStore *remote_store_open(void) {
    RemoteStore *store = memory_new(1, sizeof *store);
    store->queues = (StoreQueues){queue_create(sizeof(StoreRequest), STORE_SAVE_CAPACITY),
                                  queue_create(sizeof(StoreRequest), STORE_QUERY_CAPACITY), &store->health};
    return store;
}

StoreQueues remote_store_queues(RemoteStore *store) {
    return store->queues;
}

bool remote_store_close(RemoteStore *store) {
    queue_destroy(store->queues.saves);
    queue_destroy(store->queues.queries);
    free(store);
    return true;
}
