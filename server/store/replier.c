#include "server/store/replier.h"

#include <stdlib.h>

#include "common/base/memory.h"

typedef struct {
    Queue *to;
    StoreReply reply;
} HeldReply;

struct Replier {
    Log *log;
    Queue *held;
    bool dropping; /* so that one jam is one line in the log */
};

Replier *replier_create(Log *log) {
    Replier *replier = memory_new(1, sizeof *replier);
    *replier = (Replier){.log = log, .held = queue_create(sizeof(HeldReply), REPLIER_CAPACITY)};
    return replier;
}

void replier_destroy(Replier *replier) {
    for (HeldReply held; queue_pop(replier->held, &held);) {
        store_reply_free(&held.reply);
    }
    queue_destroy(replier->held);
    free(replier);
}

static void deliver(Replier *replier, const HeldReply *held) {
    if (queue_push(held->to, &held->reply) || queue_push(replier->held, held)) {
        return;
    }
    if (!replier->dropping) {
        log_warning(replier->log, "The store's replies are not being read, so it is dropping them. No run is lost.");
        replier->dropping = true;
    }
    HeldReply oldest;
    queue_pop(replier->held, &oldest);
    store_reply_free(&oldest.reply);
    queue_push(replier->held, held);
}

StoreReply replier_refusal(void) {
    static const StoreReply EMPTY;
    StoreReply reply = EMPTY;
    reply.failed = true;
    return reply;
}

void replier_send(Replier *replier, const StoreRequest *request, StoreReply reply) {
    reply.kind = request->kind;
    reply.player = request->player;
    reply.ticket = request->ticket;
    if (request->replies != NULL) {
        deliver(replier, &(HeldReply){.to = request->replies, .reply = reply});
    } else {
        store_reply_free(&reply);
    }
}

bool replier_flush(Replier *replier) {
    HeldReply held;
    for (size_t left = queue_length(replier->held); left > 0 && queue_pop(replier->held, &held); left--) {
        deliver(replier, &held);
    }
    const bool empty = queue_length(replier->held) == 0;
    replier->dropping = replier->dropping && !empty;
    return empty;
}
