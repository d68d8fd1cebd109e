#include "server/store/writer.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/store/outbox.h"
#include "server/store/runs.h"

enum {
    BATCH_CAPACITY = 4096,
};

struct Writer {
    Database *database;
    Queue *saves;
    Log *log;
    Outbox *outbox;
    int logged_failure; /* so that an outage is logged when it starts, changes or ends, and not at every try */
    size_t batch_size;
    StoreRequest batch[BATCH_CAPACITY];
    RunReceipt receipts[BATCH_CAPACITY];
};

Writer *writer_create(Database *database, Queue *saves, Log *log) {
    Writer *writer = memory_new(1, sizeof *writer);
    writer->database = database;
    writer->saves = saves;
    writer->log = log;
    writer->outbox = outbox_create(log);
    return writer;
}

/* Returns whether the batch has anything in it. */
static bool fill_batch(Writer *writer) {
    StoreRequest request;
    while (writer->batch_size < BATCH_CAPACITY && queue_pop(writer->saves, &request)) {
        if (request.kind == REQUEST_SAVE_RUN) {
            writer->batch[writer->batch_size++] = request;
        } else {
            outbox_send(writer->outbox, &request, (StoreReply){.failed = true});
        }
    }
    return writer->batch_size > 0;
}

static void empty_batch(Writer *writer) {
    for (size_t i = 0; i < writer->batch_size; i++) {
        free(writer->batch[i].run.replay);
    }
    writer->batch_size = 0;
}

void writer_destroy(Writer *writer) {
    size_t lost = 0;
    while (fill_batch(writer)) {
        lost += writer->batch_size;
        empty_batch(writer);
    }
    if (lost > 0) {
        log_error(writer->log, "Gave up waiting for the database. Runs not saved: %zu.", lost);
    }
    outbox_destroy(writer->outbox);
    free(writer);
}

static bool commit_batch(Writer *writer) {
    database_begin(writer->database, ACCESS_WRITE);
    for (size_t i = 0; i < writer->batch_size && database_failure(writer->database) == SQLITE_OK; i++) {
        writer->receipts[i] = runs_save(writer->database, &writer->batch[i].player, &writer->batch[i].run);
    }
    Error cause;
    const bool committed = database_end(writer->database, &cause);
    if (database_failure(writer->database) != writer->logged_failure) {
        writer->logged_failure = database_failure(writer->database);
        if (committed) {
            log_info(writer->log, "Runs are being saved again.");
        } else {
            log_warning(writer->log, "Cannot save runs: %s. They are kept, and will be tried again.", cause.text);
        }
    }
    return committed;
}

Progress writer_step(Writer *writer) {
    const bool has_work = fill_batch(writer);
    const bool delivered = outbox_flush(writer->outbox);
    if (!has_work) {
        return delivered ? PROGRESS_IDLE : PROGRESS_HOLDING;
    }
    if (!commit_batch(writer)) {
        return PROGRESS_BLOCKED;
    }
    for (size_t i = 0; i < writer->batch_size; i++) {
        outbox_send(writer->outbox, &writer->batch[i], (StoreReply){.receipt = writer->receipts[i]});
    }
    empty_batch(writer);
    return PROGRESS_MADE;
}
