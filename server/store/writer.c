#include "server/store/writer.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/store/changes.h"
#include "server/store/moderation/erasure.h"
#include "server/store/replier.h"
#include "server/store/tables/boards.h"
#include "server/store/tables/removal.h"

enum {
    BATCH_CAPACITY = 4096,
    LARGE_BATCH = 256,    /* only a backlog makes one */
    POLLS_PER_PURGE = 10, /* one that is blocked holds saves up for as long as it waits */
    PRUNING_LOG_SECONDS = 3600,
    LEAST_PRUNING = 256, /* old runs that a batch looks at, beyond one for each that it adds */
};

struct Writer {
    WriterDef def;
    Replier *replier;
    Error logged_cause; /* so that an outage is logged when it starts, changes or ends, and not at every try */
    Pruning pruning;
    uint64_t pruned_untold;
    int64_t pruning_told_at;
    uint32_t polls_to_purge; /* 0 if none is due */
    bool purge_failed;
    bool deleted_player; /* in this batch */
    size_t batch_size;
    uint32_t batch_runs;
    uint32_t new_runs;    /* of those, once it is committed */
    int64_t latest_start; /* of a run: the store's only clock */
    StoreRequest batch[BATCH_CAPACITY];
    Result results[BATCH_CAPACITY];
    RankQuestion questions[BATCH_CAPACITY];
};

Writer *writer_create(const WriterDef *def) {
    Writer *writer = memory_new(1, sizeof *writer);
    writer->def = *def;
    writer->pruning.keep_days = def->keep_days;
    writer->polls_to_purge = 1; /* the last process may have left one undone */
    writer->replier = replier_create(def->log);
    if (def->outbox.count > 0) {
        log_info(def->log, "Storing the %zu saves that were left in %s.", def->outbox.count, def->outbox.path.text);
    }
    return writer;
}

static void count_in(Writer *writer) {
    const StoreRequest *request = &writer->batch[writer->batch_size++];
    if (request->kind == REQUEST_SAVE_RUN) {
        writer->batch_runs++;
        writer->latest_start = request->run.started_at;
    }
}

static void fill_from_outbox(Writer *writer) {
    Outbox *outbox = &writer->def.outbox;
    const size_t count = outbox->count < BATCH_CAPACITY ? outbox->count : BATCH_CAPACITY;
    Error error;
    if (!outbox_read(outbox, writer->batch, count, &error)) {
        log_error(writer->def.log, "%s Its %zu saves are not stored.", error.text, outbox->count);
        outbox->first_row += (int64_t)outbox->count;
        outbox->count = 0;
        return;
    }
    while (writer->batch_size < count) {
        count_in(writer);
    }
}

static void fill_from_queue(Writer *writer) {
    StoreRequest request;
    while (writer->batch_size < BATCH_CAPACITY && queue_pop(writer->def.saves, &request)) {
        if (request_is_save(request.kind)) {
            writer->batch[writer->batch_size] = request;
            count_in(writer);
        } else {
            replier_send(writer->replier, &request, replier_refusal());
        }
    }
}

static void empty_batch(Writer *writer) {
    for (size_t i = 0; i < writer->batch_size; i++) {
        store_request_free(&writer->batch[i]);
    }
    writer->batch_size = 0;
    writer->batch_runs = 0;
}

static void tell_of_pruning(Writer *writer) {
    if (writer->pruned_untold > 0) {
        log_info(writer->def.log, "Runs pruned, as older than keep-days (%u) and nobody's best: %llu.",
                 writer->def.keep_days, (unsigned long long)writer->pruned_untold);
        writer->pruned_untold = 0;
        writer->pruning_told_at = writer->latest_start;
    }
}

bool writer_destroy(Writer *writer) {
    Outbox *outbox = &writer->def.outbox;
    size_t lost_runs = 0;
    bool kept = true;
    Error error;
    /* A batch that is held has the first places, whether or not it has been written to them. */
    size_t place = writer->batch_size > 0 ? 0 : outbox->count;
    for (fill_from_queue(writer); writer->batch_size > 0; fill_from_queue(writer), place = outbox->count) {
        kept = kept && outbox_write(outbox, place, writer->batch, writer->batch_size, &error);
        lost_runs += kept ? 0 : writer->batch_runs;
        empty_batch(writer);
    }
    if (!kept) {
        log_error(writer->def.log, "%s Runs that may be lost: %zu.", error.text, lost_runs);
    } else if (outbox->count > 0) {
        log_warning(writer->def.log,
                    "%zu saves that the database would not take are in %s, and the next start stores them.",
                    outbox->count, outbox->path.text);
    }
    tell_of_pruning(writer);
    replier_destroy(writer->replier);
    free(writer);
    return kept;
}

static void publish_waiting(const Writer *writer, size_t in_batch) {
    const size_t waiting = in_batch + queue_length(writer->def.saves);
    writer->def.health->waiting = (uint32_t)waiting;
    writer->def.health->nearly_full = waiting >= queue_capacity(writer->def.saves) / 4 * 3;
}

static StoreCondition condition_after(int failure) {
    switch (failure) {
    case SQLITE_BUSY:
        return STORE_LOCKED;
    case SQLITE_FULL:
        return STORE_DISK_FULL;
    default:
        return STORE_FAILING;
    }
}

static void report(Writer *writer, StoreCondition condition, const Error *cause) {
    writer->def.health->condition = condition;
    if (strcmp(cause->text, writer->logged_cause.text) == 0) {
        return;
    }
    writer->logged_cause = *cause;
    if (condition == STORE_WELL) {
        log_info(writer->def.log, "Runs are being saved again.");
    } else {
        log_warning(writer->def.log, "Cannot save runs: %s. They are kept, and will be tried again.", cause->text);
    }
}

/* After all the batch's changes, so that runs which are saved together are ranked among each other. */
static void rank_batch(Writer *writer, Database *database) {
    size_t count = 0;
    for (size_t i = 0; i < writer->batch_size; i++) {
        SavedRun *run = &writer->results[i].run;
        if (run->board != 0) {
            writer->questions[count++] =
                (RankQuestion){.board = run->board, .record = run->receipt.best, .rank = &run->receipt.rank};
        }
    }
    boards_rank_all(database, writer->questions, count);
}

static StoreCondition commit_batch(Writer *writer, Connections *connections, Error *cause) {
    Database *database = connections->writing;
    database_begin(database, ACCESS_WRITE);
    database_size_cache(database, writer->batch_size > LARGE_BATCH);
    Transaction transaction = {.database = database, .addresses = writer->def.addresses};
    for (size_t i = 0; i < writer->batch_size && database_failure(database) == SQLITE_OK; i++) {
        writer->results[i] = changes_apply(&transaction, &writer->batch[i]);
    }
    rank_batch(writer, database);
    const uint32_t pruned =
        writer->batch_runs > 0 && writer->def.keep_days > 0
            ? removal_prune(database, &writer->pruning, writer->latest_start, LEAST_PRUNING + writer->batch_runs)
            : 0;
    if (!database_end(database, cause)) {
        return condition_after(database_failure(database));
    }
    writer->new_runs = transaction.new_runs;
    writer->pruned_untold += pruned;
    writer->deleted_player = transaction.deleted_player;
    writer->def.health->moderation_changes += transaction.moderated ? 1 : 0;
    writer->def.health->challenges_beaten += transaction.challenges_beaten;
    if (!connections_are_in_place(connections)) {
        error_format(cause, "the database is no longer in the data folder");
        return STORE_DETACHED;
    }
    return STORE_WELL;
}

/* So that not even a kill loses what is held. If the disk will not have it, the stop tries again and says so. */
static void hold_batch(Writer *writer) {
    const size_t written = writer->def.outbox.count;
    Error ignored;
    if (writer->batch_size > written) {
        outbox_write(&writer->def.outbox, written, writer->batch + written, writer->batch_size - written, &ignored);
    }
}

static void drop_results(Writer *writer) {
    for (Result *result = writer->results; result < writer->results + writer->batch_size; result++) {
        free(result->race.people);
        result->race = (RaceReceipt){0};
    }
}

static void purge(Writer *writer, Connections *connections) {
    Error cause;
    const bool purged = erasure_purge(connections->writing, connections->checkpointer, &cause);
    if (purged && writer->purge_failed) {
        log_info(writer->def.log, "Deleted players are now gone from all the files.");
    } else if (!purged && !writer->purge_failed && writer->deleted_player) {
        log_warning(writer->def.log, "A deleted player is not yet gone from all the files: %s. It will be tried again.",
                    cause.text);
    }
    writer->purge_failed = !purged && (writer->purge_failed || writer->deleted_player);
    writer->polls_to_purge = purged ? 0 : POLLS_PER_PURGE;
}

void writer_poll(Writer *writer, Connections *connections) {
    if (writer->polls_to_purge > 0 && --writer->polls_to_purge == 0) {
        purge(writer, connections);
    }
}

static void finish_batch(Writer *writer, Connections *connections) {
    if (writer->def.outbox.count > 0) {
        outbox_drop(&writer->def.outbox, writer->batch_size);
    }
    if (writer->deleted_player && !writer->purge_failed) {
        purge(writer, connections);
    }
    writer->def.health->runs_saved += writer->new_runs;
    publish_waiting(writer, writer->def.outbox.count);
    for (size_t i = 0; i < writer->batch_size; i++) {
        replier_send(writer->replier, &writer->batch[i],
                     changes_take_reply(writer->batch[i].kind, &writer->results[i]));
    }
    empty_batch(writer);
    if (writer->latest_start - writer->pruning_told_at >= PRUNING_LOG_SECONDS) {
        tell_of_pruning(writer);
    }
}

Progress writer_step(Writer *writer, Connections *connections) {
    if (writer->batch_size == 0 && writer->def.outbox.count > 0) {
        fill_from_outbox(writer);
    }
    fill_from_queue(writer);
    const bool delivered = replier_flush(writer->replier);
    publish_waiting(writer, writer->batch_size);
    if (writer->batch_size == 0) {
        return delivered ? PROGRESS_IDLE : PROGRESS_HOLDING;
    }
    const Micros began = clock_now();
    Error cause = {""};
    const StoreCondition condition = commit_batch(writer, connections, &cause);
    report(writer, condition, &cause);
    if (condition != STORE_WELL) {
        drop_results(writer);
        /* A folder that is being removed is left alone until its rescue. */
        if (condition != STORE_DETACHED) {
            hold_batch(writer);
        }
        return PROGRESS_BLOCKED;
    }
    writer->def.health->commit_time += clock_now() - began;
    writer->def.health->commits++;
    finish_batch(writer, connections);
    checkpointer_step(connections->checkpointer);
    return PROGRESS_MADE;
}

Outbox *writer_outbox(Writer *writer) {
    return &writer->def.outbox;
}
