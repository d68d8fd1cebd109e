#include "common/base/os/queue.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/thread.h"

struct Queue {
    Monitor *monitor;
    uint8_t *items;
    size_t item_size;
    size_t capacity;
    size_t first;
    size_t length;
    bool woken; /* remembered, so that a wake just before the wait is not lost */
};

Queue *queue_create(size_t item_size, size_t capacity) {
    Queue *queue = memory_new(1, sizeof *queue);
    *queue = (Queue){.monitor = monitor_create(),
                     .items = memory_reserve(capacity * item_size),
                     .item_size = item_size,
                     .capacity = capacity};
    return queue;
}

void queue_destroy(Queue *queue) {
    if (queue != NULL) {
        monitor_destroy(queue->monitor);
        free(queue->items);
        free(queue);
    }
}

bool queue_push(Queue *queue, const void *item) {
    monitor_lock(queue->monitor);
    const bool has_room = queue->length < queue->capacity;
    if (has_room) {
        const size_t index = (queue->first + queue->length++) % queue->capacity;
        memcpy(queue->items + index * queue->item_size, item, queue->item_size);
        monitor_notify(queue->monitor);
    }
    monitor_unlock(queue->monitor);
    return has_room;
}

bool queue_pop(Queue *queue, void *item) {
    monitor_lock(queue->monitor);
    const bool has_item = queue->length > 0;
    if (has_item) {
        memcpy(item, queue->items + queue->first * queue->item_size, queue->item_size);
        queue->length--;
        /* Starting over when empty leaves the pages of a large queue untouched until a backlog needs them. */
        queue->first = queue->length == 0 ? 0 : (queue->first + 1) % queue->capacity;
    }
    monitor_unlock(queue->monitor);
    return has_item;
}

void queue_wait(Queue *queue, Micros timeout) {
    monitor_lock(queue->monitor);
    if (queue->length == 0 && !queue->woken) {
        monitor_wait(queue->monitor, timeout);
    }
    queue->woken = false;
    monitor_unlock(queue->monitor);
}

void queue_wake(Queue *queue) {
    monitor_lock(queue->monitor);
    queue->woken = true;
    monitor_notify(queue->monitor);
    monitor_unlock(queue->monitor);
}

size_t queue_length(Queue *queue) {
    monitor_lock(queue->monitor);
    const size_t length = queue->length;
    monitor_unlock(queue->monitor);
    return length;
}

size_t queue_capacity(const Queue *queue) {
    return queue->capacity;
}
