/* One shard, and the thread that ticks it on the machine's clock. */
#pragma once

#include <stdatomic.h>

#include "common/base/os/thread.h"
#include "server/shards/stats.h"

typedef struct {
    Shard *shard;
    Socket *socket; /* the shard's */
    Queue *replies; /* from the store */
    Monitor *turn;  /* held while the shard is in use */
    Monitor *next;  /* held by whoever waits for the turn */
    Thread *thread;
    Micros phase;
    atomic_bool stopping;
    _Atomic Micros last_turn;
    Histogram tick_time;
    Histogram tick_lateness;
} Worker;

/* The caller then gives it its shard and socket. */
void worker_init(Worker *worker);

/* After its shard and the store have gone. */
void worker_free(Worker *worker);

/* It works that long into each tick, so that workers which share a core do not wait for each other. */
void worker_start(Worker *worker, Micros phase);
void worker_stop(Worker *worker);

/* Holds it between two ticks. */
void worker_hold(const Worker *worker);
void worker_release(const Worker *worker);

/* Holds it for as long as that takes. */
void worker_add_stats(const Worker *worker, ShardStats *stats);
