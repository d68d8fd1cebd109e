/* Writes files on a thread of its own, in the order asked, so that no frame waits for a disk. */
#pragma once

#include "common/base/error.h"

typedef struct WriteQueue WriteQueue;

typedef bool (*Write)(const void *data, Error *error);

typedef struct {
    Write write;
    bool done;
    Error error;
} WriteOutcome;

/* If `threadless`, each write is done as it is added. */
WriteQueue *write_queue_create(bool threadless);

/* Finishes what was added. Failures that nobody has taken go to stderr. */
void write_queue_destroy(WriteQueue *queue);

/* `write` is given a copy of the data. */
void write_queue_add(WriteQueue *queue, Write write, const void *data, size_t size);
bool write_queue_next_outcome(WriteQueue *queue, WriteOutcome *outcome);
