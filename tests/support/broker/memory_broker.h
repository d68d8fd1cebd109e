/* A broker inside the process, for tests. What is published can be received at once. Safe between threads. */
#pragma once

#include "server/fleet/broker/broker.h"

typedef struct MemoryBroker MemoryBroker;

MemoryBroker *memory_broker_create(void);

/* Close its connections first. */
void memory_broker_destroy(MemoryBroker *hub);

Broker *memory_broker_connect(MemoryBroker *hub);

typedef enum {
    BROKER_LINK_UP,
    BROKER_LINK_CUT,  /* nothing passes, and the connection knows it */
    BROKER_LINK_DEAF, /* nothing reaches it, and it does not know */
    BROKER_LINK_MUTE, /* nothing leaves it, and it does not know */
} BrokerLink;

void memory_broker_set_link(Broker *connection, BrokerLink link);
