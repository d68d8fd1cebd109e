#include "server/fleet/records/remote_store.h"

#include "common/base/memory.h"
#include "common/base/os/thread.h"
#include "server/fleet/broker/backlog.h"
#include "server/fleet/records/batch.h"
#include "server/fleet/records/codec.h"
#include "server/fleet/records/moderation_sync.h"
#include "server/fleet/records/query_sender.h"
#include "server/fleet/records/save_sender.h"
#include "server/store/store.h"

#define SAVING_INTERVAL MILLISECONDS(100) /* with no new save or receipt to wake it */
#define CLOSING_PATIENCE SECONDS(3)
#define CLOSING_INTERVAL MILLISECONDS(5)

struct RemoteStore {
    RemoteStoreDef def;
    StoreQueues queues;
    StoreHealth health;
    Micros updated_at;

    SaveSender *saves;
    Backlog receipts;
    atomic_bool service_saves;
    Thread *thread; /* NULL while the fleet's updates do its work */
    atomic_bool stopping;

    QuerySender *queries; /* NULL once it is detached */
    ModerationSync sync;
    Path list_path;
    uint64_t challenges_seen; /* the service's count, mixed with its instance */
};

static void step_saves(RemoteStore *store, Micros now) {
    for (BrokerMessage receipts; backlog_take(&store->receipts, &receipts); free(receipts.data)) {
        save_sender_confirm(store->saves, (Bytes){receipts.data, receipts.size}, now);
    }
    save_sender_step(store->saves, store->service_saves, now);
}

static void run_saves(void *context) {
    RemoteStore *store = context;
    while (!store->stopping) {
        step_saves(store, clock_now());
        if (store->health.waiting >= STORE_SAVE_CAPACITY) { /* it takes no more, so the queue would not let it wait */
            clock_sleep_until(clock_now() + SAVING_INTERVAL);
        }
        queue_wait(store->queues.saves, SAVING_INTERVAL);
    }
}

static void hear_status(RemoteStore *store, const FleetMessage *message) {
    ServiceStatus status;
    if (status_decode(message->body, &status)) {
        store->service_saves = status.saving;
        const uint64_t seen = status.challenges_beaten + message->instance;
        store->health.challenges_beaten += seen != store->challenges_seen ? 1 : 0;
        store->challenges_seen = seen;
    }
}

static void take_list(RemoteStore *store, ModerationList list) {
    store->def.moderate(store->def.context, list);
    Error error;
    const ListCopy *copy = &store->sync.held;
    if (store->def.data != NULL && !file_write(store->list_path.text, copy->data, copy->size, FILE_PRIVATE, &error)) {
        log_warning(store->def.log, "The bans are in force, but a restart must get them from the fleet. %s",
                    error.text);
    }
}

static void receive(void *context, const FleetMessage *message, Micros now) {
    RemoteStore *store = context;
    const bool from_service = message->from == FLEET_SERVICE;
    ModerationList list;
    if (from_service && message->kind == RECORDS_RECEIPTS) {
        backlog_put(&store->receipts, message->body);
        queue_wake(store->queues.saves);
    } else if (store->queries == NULL) {
        return;
    } else if (from_service && message->kind == RECORDS_ANSWERS) {
        query_sender_answer(store->queries, message->body);
    } else if (from_service && message->kind == RECORDS_STATUS) {
        hear_status(store, message);
    } else if (moderation_sync_hear(&store->sync, message, now, &list)) {
        take_list(store, list);
    }
}

static void update(void *context, Micros now, int64_t unix_seconds) {
    (void)unix_seconds;
    RemoteStore *store = context;
    store->updated_at = now;
    if (store->thread == NULL) {
        step_saves(store, now);
    }
    if (store->queries != NULL) {
        query_sender_step(store->queries, now);
        moderation_sync_update(&store->sync, now);
    }
}

RemoteStore *remote_store_open(const RemoteStoreDef *def, Error *error) {
    RemoteStore *store = memory_new(1, sizeof *store);
    store->def = *def;
    store->health.condition = STORE_AWAY;
    store->service_saves = true;
    store->sync.fleet = def->fleet;
    Queue *saves = queue_create(sizeof(StoreRequest), STORE_SAVE_CAPACITY);
    if (def->data == NULL || path_join(&store->list_path, def->data->folder.text, "moderation.list", error)) {
        store->saves =
            save_sender_create(&(SaveSenderDef){.fleet = def->fleet,
                                                .saves = saves,
                                                .health = &store->health,
                                                .database_path = def->data != NULL ? def->data->database.text : NULL,
                                                .first_id = entropy_number(&store->def.entropy),
                                                .log = def->log},
                               error);
    }
    if (store->saves == NULL) {
        queue_destroy(saves);
        free(store);
        return NULL;
    }
    store->queues = (StoreQueues){saves, queue_create(sizeof(StoreRequest), STORE_QUERY_CAPACITY), &store->health};
    store->queries =
        query_sender_create(def->fleet, store->queues.queries, entropy_number(&store->def.entropy), def->log);
    backlog_init(&store->receipts);
    store->thread = def->manual ? NULL : thread_start(run_saves, store);
    fleet_add_part(def->fleet, PART_RECORDS, (FleetPart){store, receive, update});
    return store;
}

StoreQueues remote_store_queues(RemoteStore *store) {
    return store->queues;
}

void remote_store_recall_list(RemoteStore *store) {
    const char *path = store->list_path.text;
    if (!file_exists(path)) {
        return;
    }
    Error error;
    ModerationList list;
    ListCopy copy = {0};
    copy.data = file_read(path, MAX_LIST_SIZE, &copy.size, &error);
    if (copy.data != NULL &&
        (list_decode((Bytes){copy.data, copy.size}, &list, &copy.version) || FAIL(&error, "%s is damaged.", path))) {
        moderation_sync_hold(&store->sync, copy);
        store->def.moderate(store->def.context, list);
    } else {
        log_warning(store->def.log, "%s No ban is in force until the fleet sends the list again.", error.text);
        free(copy.data);
    }
}

void remote_store_detach(RemoteStore *store) {
    if (store->thread != NULL) {
        store->stopping = true;
        queue_wake(store->queues.saves);
        thread_join(store->thread);
        store->thread = NULL;
    }
    save_sender_stop_replying(store->saves);
    query_sender_destroy(store->queries);
    store->queries = NULL;
}

bool remote_store_close(RemoteStore *store) {
    Fleet *fleet = store->def.fleet;
    step_saves(store, store->updated_at);
    for (const Micros until = store->def.manual ? 0 : clock_now() + CLOSING_PATIENCE;
         until != 0 && store->health.waiting > 0 && fleet_status(fleet).service != 0 && clock_now() < until;) {
        clock_sleep_until(clock_now() + CLOSING_INTERVAL);
        fleet_update(fleet, clock_now(), clock_unix_seconds());
    }
    const bool kept = save_sender_destroy(store->saves);
    backlog_free(&store->receipts);
    moderation_sync_free(&store->sync);
    queue_destroy(store->queues.saves);
    queue_destroy(store->queues.queries);
    free(store);
    return kept;
}
