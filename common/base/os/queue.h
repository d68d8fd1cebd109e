/* A bounded first-in, first-out queue of fixed-size items, safe between any number of threads. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/base/os/clock.h"

typedef struct Queue Queue;

Queue *queue_create(size_t item_size, size_t capacity);
void queue_destroy(Queue *queue);

/* Neither waits: they return false when the queue is full, or empty. */
bool queue_push(Queue *queue, const void *item);
bool queue_pop(Queue *queue, void *item);

/* Waits until there is an item, `timeout` has passed or queue_wake() is called. */
void queue_wait(Queue *queue, Micros timeout);
void queue_wake(Queue *queue);

size_t queue_length(Queue *queue);
size_t queue_capacity(const Queue *queue);
