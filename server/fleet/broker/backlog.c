#include "server/fleet/broker/backlog.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

void backlog_init(Backlog *backlog) {
    backlog->messages = queue_create(sizeof(BrokerMessage), BROKER_QUEUE_LENGTH);
    backlog->bytes = 0;
}

void backlog_free(Backlog *backlog) {
    for (BrokerMessage message; backlog_take(backlog, &message);) {
        free(message.data);
    }
    queue_destroy(backlog->messages);
}

void backlog_put(Backlog *backlog, Bytes message) {
    if (message.size == 0 || message.size > BROKER_MAX_MESSAGE + SUBJECT_CAPACITY ||
        backlog->bytes > BROKER_QUEUE_BYTES) {
        return;
    }
    const BrokerMessage copy = {memcpy(memory_reserve(message.size), message.data, message.size), message.size};
    backlog->bytes += copy.size;
    if (!queue_push(backlog->messages, &copy)) {
        backlog->bytes -= copy.size;
        free(copy.data);
    }
}

bool backlog_take(Backlog *backlog, BrokerMessage *message) {
    const bool taken = queue_pop(backlog->messages, message);
    backlog->bytes -= taken ? message->size : 0;
    return taken;
}
