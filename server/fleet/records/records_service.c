#include "server/fleet/records/records_service.h"

#include "common/base/map.h"
#include "common/base/memory.h"
#include "server/fleet/records/batch.h"
#include "server/fleet/records/codec.h"
#include "server/fleet/records/moderation_sync.h"
#include "server/store/api/request_codec.h"

#define STATUS_INTERVAL MILLISECONDS(250)
#define LIST_RETRY_PAUSE SECONDS(1)

enum {
    MAX_OPEN_SAVES = 8192,  /* two of the store's commits; more are left with their nodes, which send them again */
    MAX_OPEN_QUERIES = 768, /* the rest of the store's queue is for the operator and the web pages */
    MAX_OPEN = MAX_OPEN_SAVES + MAX_OPEN_QUERIES,
    LIST_TICKET = MAX_OPEN,
};

/* A request that is with the store. Its ticket is its index. */
typedef struct OpenRequest {
    NodeId node;
    uint64_t id;
    struct OpenRequest *next_free;
} OpenRequest;

struct RecordsService {
    Fleet *fleet;
    StoreQueues store;
    Log *log;
    Queue *replies; /* it has room for them all, so none is ever dropped */
    OpenRequest open[MAX_OPEN];
    OpenRequest *first_free;
    Map saves; /* the open ones by id, so that a slow store is not given a repeat as well */
    size_t open_queries;
    Micros next_status;

    ModerationSync sync;
    uint64_t list_changes; /* the store's count, as of the latest reading */
    bool reading_list;
    bool needs_list;
    Micros next_list_read;
};

static OpenRequest *open_request(RecordsService *service, Queue *queue, StoreRequest *request, NodeId node,
                                 uint64_t id) {
    OpenRequest *open = service->first_free;
    request->replies = service->replies;
    request->ticket = (uint32_t)(open - service->open);
    if (!queue_push(queue, request)) {
        store_request_free(request);
        return NULL;
    }
    service->first_free = open->next_free;
    *open = (OpenRequest){.node = node, .id = id};
    return open;
}

static void add_reply(Batch *batch, uint64_t id, const StoreReply *reply) {
    size_t size = 0;
    uint8_t *bytes = reply_encode(reply, &size);
    batch_add(batch, id, bytes, size);
}

static void take_saves(RecordsService *service, const FleetMessage *message) {
    Batch refusals = {.fleet = service->fleet, .to = message->from, .kind = RECORDS_RECEIPTS};
    uint64_t id = 0;
    Bytes rest = message->body;
    for (Bytes item; service->saves.count < MAX_OPEN_SAVES && batch_next(&rest, &id, &item);) {
        StoreRequest save;
        if (map_get(&service->saves, id) != NULL) {
            continue;
        }
        if (!request_decode(item.data, item.size, &save)) {
            log_error(service->log, "Cannot read a save from the node %s, which keeps it. Is that node newer?",
                      message->name);
            add_reply(&refusals, id, &(StoreReply){.failed = true});
            continue;
        }
        OpenRequest *open = open_request(service, service->store.saves, &save, message->from, id);
        if (open != NULL) {
            map_put(&service->saves, id, open);
        }
    }
    batch_finish(&refusals);
}

static void take_queries(RecordsService *service, const FleetMessage *message) {
    Batch refusals = {.fleet = service->fleet, .to = message->from, .kind = RECORDS_ANSWERS};
    uint64_t id = 0;
    Bytes rest = message->body;
    for (Bytes item; batch_next(&rest, &id, &item);) {
        StoreRequest query;
        if (!query_decode(item, &query)) {
            continue;
        }
        if (service->open_queries < MAX_OPEN_QUERIES &&
            open_request(service, service->store.queries, &query, message->from, id) != NULL) {
            service->open_queries++;
        } else {
            add_reply(&refusals, id, &(StoreReply){.kind = query.kind, .failed = true});
        }
    }
    batch_finish(&refusals);
}

static void receive(void *context, const FleetMessage *message, Micros now) {
    RecordsService *service = context;
    if (message->kind == RECORDS_SAVES) {
        take_saves(service, message);
    } else if (message->kind == RECORDS_QUERIES) {
        take_queries(service, message);
    } else {
        moderation_sync_hear(&service->sync, message, now, &(ModerationList){0});
    }
}

static void hold_list(RecordsService *service, const StoreReply *reply, uint64_t stamp) {
    service->reading_list = false;
    service->needs_list = reply->failed;
    if (!reply->failed) {
        ListCopy copy = {.version = stamp > service->sync.held.version ? stamp : service->sync.held.version + 1};
        copy.data = list_encode(&reply->moderation, copy.version, &copy.size);
        moderation_sync_hold(&service->sync, copy);
    }
}

/* A node's requests went into the store together, so their replies mostly come out together, and share a batch. */
static void send_replies(RecordsService *service, uint64_t stamp) {
    Batch receipts = {.fleet = service->fleet, .kind = RECORDS_RECEIPTS};
    Batch answers = {.fleet = service->fleet, .kind = RECORDS_ANSWERS};
    for (StoreReply reply; queue_pop(service->replies, &reply); store_reply_free(&reply)) {
        if (reply.ticket == LIST_TICKET) {
            hold_list(service, &reply, stamp);
            continue;
        }
        OpenRequest *open = &service->open[reply.ticket];
        const bool is_query = request_is_query(reply.kind);
        Batch *batch = is_query ? &answers : &receipts;
        if (batch->to != open->node) {
            batch_finish(batch);
            *batch = (Batch){.fleet = service->fleet, .to = open->node, .kind = batch->kind};
        }
        add_reply(batch, open->id, &reply);
        if (is_query) {
            service->open_queries--;
        } else {
            map_remove(&service->saves, open->id);
        }
        open->next_free = service->first_free;
        service->first_free = open;
    }
    batch_finish(&receipts);
    batch_finish(&answers);
}

static void follow_list(RecordsService *service, Micros now) {
    const uint64_t changes = service->store.health->moderation_changes;
    const bool due = changes != service->list_changes || (service->needs_list && now >= service->next_list_read);
    if (due && !service->reading_list &&
        queue_push(service->store.queries,
                   &(StoreRequest){.kind = REQUEST_MODERATION, .replies = service->replies, .ticket = LIST_TICKET})) {
        service->reading_list = true;
        service->list_changes = changes;
        service->next_list_read = now + LIST_RETRY_PAUSE;
    }
}

static void send_status(RecordsService *service, Micros now) {
    if (now < service->next_status || !fleet_status(service->fleet).joined) {
        return;
    }
    service->next_status = now + STATUS_INTERVAL;
    const StoreHealth *health = service->store.health;
    size_t size = 0;
    uint8_t *body = status_encode((ServiceStatus){health->condition == STORE_WELL, health->challenges_beaten}, &size);
    fleet_send(service->fleet, FLEET_ALL_NODES, PART_RECORDS, RECORDS_STATUS, (Bytes){body, size});
    free(body);
}

static void update(void *context, Micros now, int64_t unix_seconds) {
    RecordsService *service = context;
    /* The fraction keeps two starts within one second from giving two lists the same version. */
    send_replies(service, (uint64_t)(SECONDS(unix_seconds) + now % SECONDS(1)));
    follow_list(service, now);
    moderation_sync_update(&service->sync, now);
    send_status(service, now);
}

RecordsService *records_service_create(Fleet *fleet, StoreQueues store, Log *log) {
    RecordsService *service = memory_new(1, sizeof *service);
    service->fleet = service->sync.fleet = fleet;
    service->store = store;
    service->log = log;
    service->replies = queue_create(sizeof(StoreReply), MAX_OPEN + 1);
    service->saves = map_new(0);
    service->needs_list = true;
    for (OpenRequest *open = service->open; open < service->open + MAX_OPEN; open++) {
        open->next_free = service->first_free;
        service->first_free = open;
    }
    fleet_add_part(fleet, PART_RECORDS, (FleetPart){service, receive, update});
    return service;
}

void records_service_destroy(RecordsService *service) {
    if (service != NULL) {
        send_replies(service, 0);
        queue_destroy(service->replies);
        map_free(&service->saves);
        moderation_sync_free(&service->sync);
        free(service);
    }
}
