/* Delivers one thread's replies without ever waiting. One whose queue is full is held and tried again, so replies may
 * arrive out of order. */
#pragma once

#include "common/base/os/log.h"
#include "server/store/api/records.h"

enum {
    REPLIER_CAPACITY = 8192, /* replies held; past that, the oldest are dropped */
};

typedef struct Replier Replier;

Replier *replier_create(Log *log);
void replier_destroy(Replier *replier);

/* The reply to a request that came on the wrong queue: failed, and empty whatever its kind. */
StoreReply replier_refusal(void);

/* Addresses `reply` to whoever made the request, if they want one. */
void replier_send(Replier *replier, const StoreRequest *request, StoreReply reply);

/* Tries those that are held. True if none are left. */
bool replier_flush(Replier *replier);
