/* One connection to a publish-and-subscribe broker: NATS in a program, and memory in a test. A message arrives once or
 * not at all, and one sender's messages keep their order. No call blocks but `wait` and `close`. */
#pragma once

#include <stdbool.h>

#include "common/base/bytes.h"
#include "common/base/time.h"

enum {
    BROKER_MAX_MESSAGE = 512 << 10, /* bytes; NATS takes 1 MiB unless it is told otherwise */
    BROKER_QUEUE_LENGTH = 16384,    /* messages that may wait, each way; more are dropped */
    BROKER_MAX_SUBJECTS = 4,
    SUBJECT_CAPACITY = 48,
};

typedef struct {
    uint8_t *data; /* whoever receives it frees it */
    size_t size;
} BrokerMessage;

typedef struct Broker Broker;
struct Broker {
    /* It lasts through reconnections. A connection hears its own messages too. */
    void (*subscribe)(Broker *broker, const char *subject);

    /* Copies the message, or drops it if there is no connection. */
    void (*publish)(Broker *broker, const char *subject, Bytes message);

    /* False if none has come. */
    bool (*receive)(Broker *broker, BrokerMessage *message);

    /* Until there is a message to receive, or for `timeout`. */
    void (*wait)(Broker *broker, Micros timeout);

    bool (*is_connected)(Broker *broker);
    void (*close)(Broker *broker);
};
