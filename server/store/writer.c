#include "server/store/writer.h"

#include "common/base/memory.h"
#include "server/store/boards.h"
#include "server/store/outbox.h"
#include "server/store/players.h"
#include "server/store/races.h"
#include "server/store/removal.h"
#include "server/store/runs.h"

enum {
    BATCH_CAPACITY = 4096,
    LARGE_BATCH = 256,   /* only a backlog makes one */
    LEAST_PRUNING = 256, /* old runs that a batch looks at, beyond one for each that it adds */
};

typedef struct {
    SavedRun run;
    bool missing;
} Result;

typedef struct {
    Database *database;
    KnownBoards boards;
} Transaction;

struct Writer {
    WriterDef def;
    Outbox *outbox;
    int logged_failure; /* so that an outage is logged when it starts, changes or ends, and not at every try */
    size_t batch_size;
    uint32_t batch_runs;
    int64_t latest_start; /* of a run: the store's only clock */
    StoreRequest batch[BATCH_CAPACITY];
    Result results[BATCH_CAPACITY];
    RankQuestion questions[BATCH_CAPACITY];
};

static Result save_run(Transaction *transaction, const StoreRequest *request) {
    return (Result){.run = runs_save(transaction->database, &transaction->boards, &request->player, &request->run)};
}

static Result save_race(Transaction *transaction, const StoreRequest *request) {
    races_save(transaction->database, &request->race);
    return (Result){.missing = false};
}

static Result rename_player(Transaction *transaction, const StoreRequest *request) {
    const int64_t player = players_find(transaction->database, &request->player);
    players_rename(transaction->database, player, request->name);
    return (Result){.missing = player == 0};
}

static Result remove_run(Transaction *transaction, const StoreRequest *request) {
    return (Result){.missing = !removal_remove_run(transaction->database, (int64_t)request->run_id)};
}

static Result remove_player(Transaction *transaction, const StoreRequest *request) {
    const int64_t player = players_find_by_id(transaction->database, request->player_id);
    players_remove(transaction->database, player);
    return (Result){.missing = player == 0};
}

static Result (*const CHANGES[REQUEST_KIND_COUNT])(Transaction *, const StoreRequest *) = {
    [REQUEST_SAVE_RUN] = save_run,     [REQUEST_SAVE_RACE] = save_race,         [REQUEST_RENAME] = rename_player,
    [REQUEST_REMOVE_RUN] = remove_run, [REQUEST_REMOVE_PLAYER] = remove_player,
};

Writer *writer_create(const WriterDef *def) {
    Writer *writer = memory_new(1, sizeof *writer);
    writer->def = *def;
    writer->outbox = outbox_create(def->log);
    return writer;
}

/* Returns whether the batch has anything in it. */
static bool fill_batch(Writer *writer) {
    StoreRequest request;
    while (writer->batch_size < BATCH_CAPACITY && queue_pop(writer->def.saves, &request)) {
        if ((uint32_t)request.kind >= REQUEST_KIND_COUNT || CHANGES[request.kind] == NULL) {
            outbox_send(writer->outbox, &request, outbox_refusal());
            continue;
        }
        writer->batch[writer->batch_size++] = request;
        if (request.kind == REQUEST_SAVE_RUN) {
            writer->batch_runs++;
            writer->latest_start = request.run.started_at;
        }
    }
    return writer->batch_size > 0;
}

static void empty_batch(Writer *writer) {
    for (size_t i = 0; i < writer->batch_size; i++) {
        store_request_free(&writer->batch[i]);
    }
    writer->batch_size = 0;
    writer->batch_runs = 0;
}

void writer_destroy(Writer *writer) {
    size_t lost = 0;
    size_t lost_runs = 0;
    while (fill_batch(writer)) {
        lost += writer->batch_size;
        lost_runs += writer->batch_runs;
        empty_batch(writer);
    }
    if (lost > 0) {
        log_error(writer->def.log, "Gave up waiting for the database. Runs not saved: %zu. Other changes: %zu.",
                  lost_runs, lost - lost_runs);
    }
    outbox_destroy(writer->outbox);
    free(writer);
}

static void publish_waiting(const Writer *writer, size_t in_batch) {
    const size_t waiting = in_batch + queue_length(writer->def.saves);
    writer->def.health->waiting = (uint32_t)waiting;
    writer->def.health->nearly_full = waiting >= queue_capacity(writer->def.saves) / 4 * 3;
}

static StoreCondition condition_after(int failure) {
    switch (failure) {
    case SQLITE_OK:
        return STORE_WELL;
    case SQLITE_BUSY:
        return STORE_LOCKED;
    case SQLITE_FULL:
        return STORE_DISK_FULL;
    default:
        return STORE_FAILING;
    }
}

static void report(Writer *writer, int failure, const Error *cause) {
    writer->def.health->condition = condition_after(failure);
    if (failure == writer->logged_failure) {
        return;
    }
    writer->logged_failure = failure;
    if (failure == SQLITE_OK) {
        log_info(writer->def.log, "Runs are being saved again.");
    } else {
        log_warning(writer->def.log, "Cannot save runs: %s. They are kept, and will be tried again.", cause->text);
    }
}

/* After all the batch's changes, so that runs which are saved together are ranked among each other. */
static void rank_batch(Writer *writer) {
    size_t count = 0;
    for (size_t i = 0; i < writer->batch_size; i++) {
        SavedRun *run = &writer->results[i].run;
        if (run->board != 0) {
            writer->questions[count++] =
                (RankQuestion){.board = run->board, .record = run->receipt.best, .rank = &run->receipt.rank};
        }
    }
    boards_rank_all(writer->def.database, writer->questions, count);
}

static bool commit_batch(Writer *writer) {
    Database *database = writer->def.database;
    database_begin(database, ACCESS_WRITE);
    database_size_cache(database, writer->batch_size > LARGE_BATCH);
    Transaction transaction = {.database = database};
    for (size_t i = 0; i < writer->batch_size && database_failure(database) == SQLITE_OK; i++) {
        writer->results[i] = CHANGES[writer->batch[i].kind](&transaction, &writer->batch[i]);
    }
    if (writer->batch_runs > 0) {
        rank_batch(writer);
        removal_prune(database, writer->latest_start, writer->def.keep_days, LEAST_PRUNING + writer->batch_runs);
    }
    Error cause;
    const bool committed = database_end(database, &cause);
    report(writer, database_failure(database), &cause);
    return committed;
}

Progress writer_step(Writer *writer) {
    const bool has_work = fill_batch(writer);
    const bool delivered = outbox_flush(writer->outbox);
    publish_waiting(writer, writer->batch_size);
    if (!has_work) {
        return delivered ? PROGRESS_IDLE : PROGRESS_HOLDING;
    }
    const Micros began = clock_now();
    if (!commit_batch(writer)) {
        return PROGRESS_BLOCKED;
    }
    writer->def.health->commit_time += clock_now() - began;
    writer->def.health->commits++;
    writer->def.health->runs_saved += writer->batch_runs;
    publish_waiting(writer, 0);
    for (size_t i = 0; i < writer->batch_size; i++) {
        const Result *result = &writer->results[i];
        outbox_send(writer->outbox, &writer->batch[i],
                    (StoreReply){.missing = result->missing, .receipt = result->run.receipt});
    }
    empty_batch(writer);
    checkpointer_step(writer->def.checkpointer);
    return PROGRESS_MADE;
}
