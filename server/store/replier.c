#include "server/store/outbox.h"

#include <stdlib.h>

#include "common/base/memory.h"

typedef struct {
    Queue *to;
    StoreReply reply;
} Letter;

struct Outbox {
    Log *log;
    Queue *held;
    bool dropping; /* so that one jam is one line in the log */
};

Outbox *outbox_create(Log *log) {
    Outbox *outbox = memory_new(1, sizeof *outbox);
    *outbox = (Outbox){.log = log, .held = queue_create(sizeof(Letter), OUTBOX_CAPACITY)};
    return outbox;
}

void outbox_destroy(Outbox *outbox) {
    for (Letter letter; queue_pop(outbox->held, &letter);) {
        store_reply_free(&letter.reply);
    }
    queue_destroy(outbox->held);
    free(outbox);
}

static void deliver(Outbox *outbox, const Letter *letter) {
    if (queue_push(letter->to, &letter->reply) || queue_push(outbox->held, letter)) {
        return;
    }
    if (!outbox->dropping) {
        log_warning(outbox->log, "The store's replies are not being read, so it is dropping them. No run is lost.");
        outbox->dropping = true;
    }
    Letter oldest;
    queue_pop(outbox->held, &oldest);
    store_reply_free(&oldest.reply);
    queue_push(outbox->held, letter);
}

StoreReply outbox_refusal(void) {
    static const StoreReply EMPTY;
    StoreReply reply = EMPTY;
    reply.failed = true;
    return reply;
}

void outbox_send(Outbox *outbox, const StoreRequest *request, StoreReply reply) {
    reply.kind = request->kind;
    reply.player = request->player;
    reply.ticket = request->ticket;
    if (request->replies != NULL) {
        deliver(outbox, &(Letter){.to = request->replies, .reply = reply});
    } else {
        store_reply_free(&reply);
    }
}

bool outbox_flush(Outbox *outbox) {
    Letter letter;
    for (size_t left = queue_length(outbox->held); left > 0 && queue_pop(outbox->held, &letter); left--) {
        deliver(outbox, &letter);
    }
    const bool empty = queue_length(outbox->held) == 0;
    outbox->dropping = outbox->dropping && !empty;
    return empty;
}
