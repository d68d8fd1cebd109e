#include "server/store/sqlite/checkpointer.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/os/queue.h"
#include "common/base/os/thread.h"

typedef enum {
    JOB_CHECKPOINT,
    JOB_STOP,
} Job;

struct Checkpointer {
    Database *writing;
    Database *spare;
    WalLimits limits;
    Log *log;
    Thread *thread;
    Queue *jobs;
    Queue *reports;

    /* The writer's thread alone has these. */
    bool awaits_report;
    bool expects_read;
    WalCondition condition;
    uint32_t logged; /* pages, as are the next two */
    uint32_t copied;
    uint32_t tried; /* the log's length when the latest checkpoint began */
    Micros polled_at;
    Micros advanced_at; /* when a checkpoint last got further than the one before, or had no need to */
};

static void await_item(Queue *queue, void *item) {
    while (!queue_pop(queue, item)) {
        queue_wait(queue, SECONDS(60));
    }
}

static void run_jobs(void *context) {
    const Checkpointer *checkpointer = context;
    Job job = JOB_STOP;
    for (await_item(checkpointer->jobs, &job); job == JOB_CHECKPOINT; await_item(checkpointer->jobs, &job)) {
        const CheckpointReport report = database_checkpoint(checkpointer->spare, CHECKPOINT_PASSIVE);
        queue_push(checkpointer->reports, &report);
    }
}

Checkpointer *checkpointer_create(Database *writing, Database *spare, WalLimits limits, Log *log) {
    Checkpointer *checkpointer = memory_new(1, sizeof *checkpointer);
    *checkpointer = (Checkpointer){.writing = writing,
                                   .spare = spare,
                                   .limits = limits,
                                   .log = log,
                                   .jobs = queue_create(sizeof(Job), 1),
                                   .reports = queue_create(sizeof(CheckpointReport), 1)};
    if (spare != NULL) {
        checkpointer->thread = thread_start(run_jobs, checkpointer);
    }
    return checkpointer;
}

static void log_condition(const Checkpointer *checkpointer, const Error *cause) {
    const char *path = database_path(checkpointer->writing);
    if (checkpointer->condition == WAL_WELL) {
        log_info(checkpointer->log, "The write-ahead log is being checkpointed again.");
    } else if (checkpointer->condition == WAL_HELD) {
        log_warning(checkpointer->log,
                    "Another program has kept a read of %s open for %d s. The write-ahead log grows until that ends.",
                    path, (int)(WAL_HELD_AFTER / SECONDS(1)));
    } else if (checkpointer->condition == WAL_FAILING) {
        log_warning(checkpointer->log, "Cannot checkpoint %s-wal: %s. It grows until that works.", path, cause->text);
    } else {
        log_error(checkpointer->log,
                  "The disk could not sync the database: %s. Runs stay in %s-wal, which grows until the server is "
                  "restarted. Check the disk, and keep that file.",
                  cause->text, path);
    }
}

static void take_report(Checkpointer *checkpointer, const CheckpointReport *report) {
    if (report->pages > checkpointer->copied || report->pages >= checkpointer->tried || checkpointer->expects_read) {
        checkpointer->advanced_at = checkpointer->polled_at;
    }
    checkpointer->copied = report->pages > 0 ? report->pages : checkpointer->copied;
    const bool held =
        report->outcome == WAL_WELL && checkpointer->polled_at - checkpointer->advanced_at >= WAL_HELD_AFTER;
    const WalCondition condition = held ? WAL_HELD : report->outcome;
    if (condition == WAL_UNSYNCED) {
        /* A later sync would succeed without the lost pages, and the log that still has them would be written over. */
        database_keep_wal(checkpointer->writing);
    }
    if (condition != checkpointer->condition) {
        checkpointer->condition = condition;
        log_condition(checkpointer, &report->cause);
    }
}

static bool thread_is_busy(const Checkpointer *checkpointer) {
    return checkpointer->awaits_report && queue_length(checkpointer->reports) == 0;
}

static void await_report(Checkpointer *checkpointer) {
    if (checkpointer->awaits_report) {
        CheckpointReport report;
        await_item(checkpointer->reports, &report);
        checkpointer->awaits_report = false;
        take_report(checkpointer, &report);
    }
}

bool checkpointer_destroy(Checkpointer *checkpointer) {
    if (checkpointer->thread != NULL) {
        await_report(checkpointer);
        queue_push(checkpointer->jobs, &(Job){JOB_STOP});
        thread_join(checkpointer->thread);
    }
    const bool worked = checkpointer->condition == WAL_WELL || checkpointer->condition == WAL_HELD;
    queue_destroy(checkpointer->jobs);
    queue_destroy(checkpointer->reports);
    free(checkpointer);
    return worked;
}

static bool may_checkpoint(const Checkpointer *checkpointer) {
    return checkpointer->logged > checkpointer->copied && checkpointer->condition != WAL_UNSYNCED;
}

static void checkpoint_here(Checkpointer *checkpointer, CheckpointMode mode) {
    checkpointer->tried = checkpointer->logged;
    const CheckpointReport report = database_checkpoint(checkpointer->writing, mode);
    take_report(checkpointer, &report);
}

static void checkpoint_on_thread(Checkpointer *checkpointer) {
    checkpointer->tried = checkpointer->logged;
    checkpointer->awaits_report = queue_push(checkpointer->jobs, &(Job){JOB_CHECKPOINT});
}

void checkpointer_step(Checkpointer *checkpointer) {
    const WalLimits *limits = &checkpointer->limits;
    const uint32_t logged = database_wal_pages(checkpointer->writing);
    if (logged == 0) {
        return;
    }
    /* This misses a new log whose first commit is longer than all of the old one, which only puts off a round. */
    const bool started_over = logged <= checkpointer->logged;
    checkpointer->logged = logged;
    if (thread_is_busy(checkpointer) && !started_over && logged < limits->longest) {
        return;
    }
    await_report(checkpointer);
    if (started_over) {
        checkpointer->copied = 0;
        checkpointer->tried = 0;
    }
    if (!may_checkpoint(checkpointer)) {
        return;
    }
    const bool has_round = logged >= checkpointer->tried + limits->round;
    if (logged >= limits->longest && (has_round || checkpointer->condition == WAL_WELL)) {
        const bool waits = logged >= 2 * limits->longest && !checkpointer->expects_read;
        checkpoint_here(checkpointer, waits ? CHECKPOINT_RESTART : CHECKPOINT_PASSIVE);
    } else if (has_round && checkpointer->thread != NULL) {
        checkpoint_on_thread(checkpointer);
    }
}

void checkpointer_expect_read(Checkpointer *checkpointer, bool expected) {
    checkpointer->expects_read = expected;
}

WalCondition checkpointer_poll(Checkpointer *checkpointer, Micros now) {
    checkpointer->polled_at = now;
    if (thread_is_busy(checkpointer)) {
        return checkpointer->condition;
    }
    await_report(checkpointer);
    if (checkpointer->copied >= checkpointer->tried && checkpointer->condition == WAL_WELL) {
        checkpointer->advanced_at = now;
    } else if (may_checkpoint(checkpointer) && checkpointer->thread != NULL) {
        checkpoint_on_thread(checkpointer);
    } else if (may_checkpoint(checkpointer)) {
        checkpoint_here(checkpointer, CHECKPOINT_PASSIVE);
    }
    return checkpointer->condition;
}

bool checkpointer_empty_log(Checkpointer *checkpointer, Error *error) {
    await_report(checkpointer);
    if (checkpointer->condition == WAL_UNSYNCED) {
        return FAIL(error, "the disk could not sync the database");
    }
    if (checkpointer->expects_read) {
        return FAIL(error, "a backup is being made");
    }
    checkpointer->tried = checkpointer->logged;
    const CheckpointReport report = database_checkpoint(checkpointer->writing, CHECKPOINT_TRUNCATE);
    const bool emptied = report.outcome == WAL_WELL && !report.blocked;
    if (emptied) {
        checkpointer->logged = checkpointer->copied = checkpointer->tried = 0;
        /* The pages in its cache have not been wiped, and would take what they hold back into the log. */
        sqlite3_db_release_memory(database_handle(checkpointer->writing));
    }
    take_report(checkpointer, &report);
    return emptied || FAIL(error, "%s", report.blocked ? "another program is using the database" : report.cause.text);
}
