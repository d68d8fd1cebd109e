#include "client/userdata/write_queue.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/queue.h"
#include "common/base/os/thread.h"

enum {
    CAPACITY = 256,
};

typedef struct {
    Write write;
    void *data;
} Job;

struct WriteQueue {
    Queue *jobs;
    Queue *outcomes;
    Thread *thread;
    atomic_bool stopping;
};

static void do_jobs(WriteQueue *queue) {
    for (Job job; queue_pop(queue->jobs, &job); free(job.data)) {
        WriteOutcome outcome = {.write = job.write};
        outcome.done = job.write(job.data, &outcome.error);
        queue_push(queue->outcomes, &outcome);
    }
}

static void run(void *context) {
    WriteQueue *queue = context;
    while (!queue->stopping) {
        queue_wait(queue->jobs, SECONDS(60));
        do_jobs(queue);
    }
}

WriteQueue *write_queue_create(bool threadless) {
    WriteQueue *queue = memory_new(1, sizeof *queue);
    queue->jobs = queue_create(sizeof(Job), CAPACITY);
    queue->outcomes = queue_create(sizeof(WriteOutcome), CAPACITY);
    queue->thread = threadless ? NULL : thread_start(run, queue);
    return queue;
}

void write_queue_destroy(WriteQueue *queue) {
    if (queue->thread != NULL) {
        queue->stopping = true;
        queue_wake(queue->jobs);
        thread_join(queue->thread);
    }
    do_jobs(queue);
    for (WriteOutcome outcome; queue_pop(queue->outcomes, &outcome);) {
        if (!outcome.done) {
            fprintf(stderr, "flaprace: %s\n", outcome.error.text);
        }
    }
    queue_destroy(queue->jobs);
    queue_destroy(queue->outcomes);
    free(queue);
}

void write_queue_add(WriteQueue *queue, Write write, const void *data, size_t size) {
    const Job job = {write, memcpy(memory_new(size, 1), data, size)};
    if (!queue_push(queue->jobs, &job)) {
        free(job.data);
        queue_push(queue->outcomes,
                   &(WriteOutcome){write, false, {"The disk is not answering, so that was not saved."}});
    } else if (queue->thread == NULL) {
        do_jobs(queue);
    }
}

bool write_queue_next_outcome(WriteQueue *queue, WriteOutcome *outcome) {
    return queue_pop(queue->outcomes, outcome);
}
