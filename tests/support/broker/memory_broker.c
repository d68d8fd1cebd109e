#include "tests/support/broker/memory_broker.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/thread.h"
#include "common/base/text/text.h"
#include "server/fleet/broker/backlog.h"

typedef struct Connection {
    Broker broker;
    MemoryBroker *hub;
    struct Connection *next;
    _Atomic BrokerLink link;
    char subjects[BROKER_MAX_SUBJECTS][SUBJECT_CAPACITY];
    size_t subject_count;
    Backlog incoming;
} Connection;

struct MemoryBroker {
    Monitor *monitor; /* guards the list, and each one's subjects */
    Connection *first;
};

static void subscribe(Broker *broker, const char *subject) {
    Connection *connection = (Connection *)broker;
    monitor_lock(connection->hub->monitor);
    assert(connection->subject_count < BROKER_MAX_SUBJECTS);
    text_copy(connection->subjects[connection->subject_count++], SUBJECT_CAPACITY, subject);
    monitor_unlock(connection->hub->monitor);
}

static void publish(Broker *broker, const char *subject, Bytes message) {
    const Connection *from = (Connection *)broker;
    if (from->link == BROKER_LINK_CUT || from->link == BROKER_LINK_MUTE) {
        return;
    }
    monitor_lock(from->hub->monitor);
    for (Connection *to = from->hub->first; to != NULL; to = to->next) {
        for (size_t i = 0; i < to->subject_count && to->link != BROKER_LINK_CUT && to->link != BROKER_LINK_DEAF; i++) {
            if (strcmp(to->subjects[i], subject) == 0) {
                backlog_put(&to->incoming, message);
            }
        }
    }
    monitor_unlock(from->hub->monitor);
}

static bool receive(Broker *broker, BrokerMessage *message) {
    return backlog_take(&((Connection *)broker)->incoming, message);
}

static void wait_for_message(Broker *broker, Micros timeout) {
    queue_wait(((Connection *)broker)->incoming.messages, timeout);
}

static bool is_connected(Broker *broker) {
    return ((Connection *)broker)->link != BROKER_LINK_CUT;
}

static void close_connection(Broker *broker) {
    Connection *connection = (Connection *)broker;
    monitor_lock(connection->hub->monitor);
    Connection **place = &connection->hub->first;
    while (*place != connection) {
        place = &(*place)->next;
    }
    *place = connection->next;
    monitor_unlock(connection->hub->monitor);
    backlog_free(&connection->incoming);
    free(connection);
}

MemoryBroker *memory_broker_create(void) {
    MemoryBroker *hub = memory_new(1, sizeof *hub);
    hub->monitor = monitor_create();
    return hub;
}

void memory_broker_destroy(MemoryBroker *hub) {
    assert(hub->first == NULL);
    monitor_destroy(hub->monitor);
    free(hub);
}

Broker *memory_broker_connect(MemoryBroker *hub) {
    Connection *connection = memory_new(1, sizeof *connection);
    connection->broker = (Broker){subscribe, publish, receive, wait_for_message, is_connected, close_connection};
    connection->hub = hub;
    backlog_init(&connection->incoming);
    monitor_lock(hub->monitor);
    connection->next = hub->first;
    hub->first = connection;
    monitor_unlock(hub->monitor);
    return &connection->broker;
}

void memory_broker_set_link(Broker *connection, BrokerLink link) {
    ((Connection *)connection)->link = link;
}
