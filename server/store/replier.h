/* Delivers one thread's replies without ever waiting. One whose queue is full is held and tried again, so replies may
 * arrive out of order. */
#pragma once

#include "common/base/log.h"
#include "server/records/records.h"

enum {
    OUTBOX_CAPACITY = 8192, /* replies held; past that, the oldest are dropped */
};

typedef struct Outbox Outbox;

Outbox *outbox_create(Log *log);
void outbox_destroy(Outbox *outbox);

/* The reply to a request that came on the wrong queue: failed, and empty whatever its kind. */
StoreReply outbox_refusal(void);

/* Addresses `reply` to whoever made the request, if they want one. */
void outbox_send(Outbox *outbox, const StoreRequest *request, StoreReply reply);

/* Tries those that are held. True if none are left. */
bool outbox_flush(Outbox *outbox);
