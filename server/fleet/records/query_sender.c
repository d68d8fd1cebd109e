#include "server/fleet/records/query_sender.h"

#include "common/base/memory.h"
#include "server/fleet/records/batch.h"
#include "server/fleet/records/codec.h"
#include "server/store/replier.h"
#include "server/store/store.h"

#define ANSWER_PATIENCE SECONDS(2)

typedef struct {
    StoreRequest request;
    Micros deadline; /* 0 once it is answered */
} OpenQuery;

struct QuerySender {
    Fleet *fleet;
    Queue *queries;
    Replier *replier;
    OpenQuery open[STORE_QUERY_CAPACITY]; /* a ring, by id */
    uint64_t oldest;
    uint64_t count;
};

QuerySender *query_sender_create(Fleet *fleet, Queue *queries, uint64_t first_id, Log *log) {
    QuerySender *sender = memory_new(1, sizeof *sender);
    sender->fleet = fleet;
    sender->queries = queries;
    sender->replier = replier_create(log);
    sender->oldest = first_id;
    return sender;
}

void query_sender_destroy(QuerySender *sender) {
    replier_destroy(sender->replier);
    free(sender);
}

static OpenQuery *query_of(QuerySender *sender, uint64_t id) {
    return &sender->open[id % STORE_QUERY_CAPACITY];
}

void query_sender_answer(QuerySender *sender, Bytes answers) {
    uint64_t id = 0;
    for (Bytes item; batch_next(&answers, &id, &item);) {
        OpenQuery *query = query_of(sender, id);
        StoreReply reply;
        if (id - sender->oldest >= sender->count || query->deadline == 0 || !reply_decode(item, &reply)) {
            continue;
        }
        if (reply.kind == query->request.kind) {
            query->deadline = 0;
            replier_send(sender->replier, &query->request, reply);
        } else {
            store_reply_free(&reply);
        }
    }
}

static void close_oldest(QuerySender *sender, Micros now) {
    for (; sender->count > 0 && now >= query_of(sender, sender->oldest)->deadline; sender->count--) {
        const OpenQuery *query = query_of(sender, sender->oldest++);
        if (query->deadline != 0) {
            replier_send(sender->replier, &query->request, replier_refusal());
        }
    }
}

void query_sender_step(QuerySender *sender, Micros now) {
    close_oldest(sender, now);
    const bool reachable = fleet_status(sender->fleet).service != 0;
    Batch batch = {.fleet = sender->fleet, .to = FLEET_SERVICE, .kind = RECORDS_QUERIES};
    for (StoreRequest request; queue_pop(sender->queries, &request);) {
        size_t size = 0;
        uint8_t *bytes = reachable && sender->count < STORE_QUERY_CAPACITY ? query_encode(&request, &size) : NULL;
        if (bytes == NULL) {
            replier_send(sender->replier, &request, replier_refusal());
            continue;
        }
        const uint64_t id = sender->oldest + sender->count++;
        *query_of(sender, id) = (OpenQuery){request, now + ANSWER_PATIENCE};
        batch_add(&batch, id, bytes, size);
    }
    batch_finish(&batch);
    replier_flush(sender->replier);
}
