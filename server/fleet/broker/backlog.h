/* Messages that wait inside a Broker, within a limit on their number and their size. Safe between threads. */
#pragma once

#include <stdatomic.h>

#include "common/base/os/queue.h"
#include "server/fleet/broker/broker.h"

enum {
    BROKER_QUEUE_BYTES = 64 << 20,
};

typedef struct {
    Queue *messages; /* of BrokerMessage */
    atomic_size_t bytes;
} Backlog;

void backlog_init(Backlog *backlog);
void backlog_free(Backlog *backlog);

/* Copies the message, or drops it if it is too large or the backlog is full. */
void backlog_put(Backlog *backlog, Bytes message);
bool backlog_take(Backlog *backlog, BrokerMessage *message);
