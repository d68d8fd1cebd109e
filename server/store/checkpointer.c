#include "server/store/checkpointer.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/queue.h"
#include "common/base/thread.h"

typedef enum {
    ERRAND_FOLD,
    ERRAND_STOP,
} Errand;

struct Checkpointer {
    Database *writing;
    Database *spare;
    LogLimits limits;
    Log *log;
    Thread *thread;
    Queue *errands;
    Queue *reports;

    /* The writer's thread alone has these. */
    bool folding;
    FoldOutcome outcome;
    uint32_t logged;
    uint32_t folded;
    uint32_t tried; /* the log's length when the latest fold began */
};

static void await_item(Queue *queue, void *item) {
    while (!queue_pop(queue, item)) {
        queue_wait(queue, SECONDS(60));
    }
}

static void run_errands(void *context) {
    const Checkpointer *checkpointer = context;
    Errand errand = ERRAND_STOP;
    for (await_item(checkpointer->errands, &errand); errand == ERRAND_FOLD;
         await_item(checkpointer->errands, &errand)) {
        const FoldReport report = database_fold_log(checkpointer->spare, FOLD_WHAT_IS_FREE);
        queue_push(checkpointer->reports, &report);
    }
}

Checkpointer *checkpointer_create(Database *writing, Database *spare, LogLimits limits, Log *log) {
    Checkpointer *checkpointer = memory_new(1, sizeof *checkpointer);
    *checkpointer = (Checkpointer){.writing = writing,
                                   .spare = spare,
                                   .limits = limits,
                                   .log = log,
                                   .errands = queue_create(sizeof(Errand), 1),
                                   .reports = queue_create(sizeof(FoldReport), 1)};
    if (spare != NULL) {
        checkpointer->thread = thread_start(run_errands, checkpointer);
    }
    return checkpointer;
}

static void take_report(Checkpointer *checkpointer, const FoldReport *report) {
    if (report->pages > 0) {
        checkpointer->folded = report->pages;
    }
    if (report->outcome == checkpointer->outcome) {
        return;
    }
    checkpointer->outcome = report->outcome;
    const char *path = database_path(checkpointer->writing);
    switch (report->outcome) {
    case FOLD_WORKED:
        log_info(checkpointer->log, "The database's log is being folded in again.");
        break;
    case FOLD_FAILED:
        log_warning(checkpointer->log, "Cannot fold %s-wal into the database: %s. It grows until that works.", path,
                    report->cause.text);
        break;
    case FOLD_UNSYNCED:
        /* A later sync would succeed without the lost pages, and the log that still has them would be written over. */
        database_keep_log(checkpointer->writing);
        log_error(checkpointer->log,
                  "The disk could not sync the database: %s. Runs stay in %s-wal, which grows until the server is "
                  "restarted. Check the disk, and keep that file.",
                  report->cause.text, path);
        break;
    }
}

static void await_report(Checkpointer *checkpointer) {
    if (checkpointer->folding) {
        FoldReport report;
        await_item(checkpointer->reports, &report);
        checkpointer->folding = false;
        take_report(checkpointer, &report);
    }
}

bool checkpointer_destroy(Checkpointer *checkpointer) {
    if (checkpointer->thread != NULL) {
        await_report(checkpointer);
        queue_push(checkpointer->errands, &(Errand){ERRAND_STOP});
        thread_join(checkpointer->thread);
    }
    const bool worked = checkpointer->outcome == FOLD_WORKED;
    queue_destroy(checkpointer->errands);
    queue_destroy(checkpointer->reports);
    free(checkpointer);
    return worked;
}

/* Only while the thread is idle, and the log has pages that are not folded. */
static void fold_if_due(Checkpointer *checkpointer) {
    const LogLimits *limits = &checkpointer->limits;
    const uint32_t logged = checkpointer->logged;
    const bool has_round = logged >= checkpointer->tried + limits->round;
    if (logged >= limits->longest && (has_round || checkpointer->outcome == FOLD_WORKED)) {
        checkpointer->tried = logged;
        const FoldReport report =
            database_fold_log(checkpointer->writing, logged >= 2 * limits->longest ? FOLD_ALL : FOLD_WHAT_IS_FREE);
        take_report(checkpointer, &report);
    } else if (has_round && checkpointer->thread != NULL) {
        checkpointer->tried = logged;
        checkpointer->folding = queue_push(checkpointer->errands, &(Errand){ERRAND_FOLD});
    }
}

void checkpointer_step(Checkpointer *checkpointer) {
    const uint32_t logged = database_log_length(checkpointer->writing);
    if (logged == 0) {
        return;
    }
    /* This misses a new log whose first commit is longer than all of the old one, which only puts off a round. */
    const bool started_over = logged <= checkpointer->logged;
    checkpointer->logged = logged;
    const bool thread_is_busy = checkpointer->folding && queue_length(checkpointer->reports) == 0;
    if (thread_is_busy && !started_over && logged < checkpointer->limits.longest) {
        return;
    }
    await_report(checkpointer);
    if (started_over) {
        checkpointer->folded = 0;
        checkpointer->tried = 0;
    }
    if (logged > checkpointer->folded && checkpointer->outcome != FOLD_UNSYNCED) {
        fold_if_due(checkpointer);
    }
}
