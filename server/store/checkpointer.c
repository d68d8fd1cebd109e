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
    Thread *thread;
    Queue *errands;
    Queue *reports; /* how many pages each errand left folded */

    /* The writer's thread alone has these. */
    bool folding;
    uint32_t logged;
    uint32_t folded;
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
        const uint32_t folded = database_fold_log(checkpointer->spare, FOLD_WHAT_IS_FREE);
        queue_push(checkpointer->reports, &folded);
    }
}

Checkpointer *checkpointer_create(Database *writing, Database *spare, LogLimits limits) {
    Checkpointer *checkpointer = memory_new(1, sizeof *checkpointer);
    *checkpointer = (Checkpointer){.writing = writing,
                                   .spare = spare,
                                   .limits = limits,
                                   .errands = queue_create(sizeof(Errand), 1),
                                   .reports = queue_create(sizeof(uint32_t), 1)};
    if (spare != NULL) {
        checkpointer->thread = thread_start(run_errands, checkpointer);
    }
    return checkpointer;
}

static void await_report(Checkpointer *checkpointer) {
    if (checkpointer->folding) {
        await_item(checkpointer->reports, &checkpointer->folded);
        checkpointer->folding = false;
    }
}

void checkpointer_destroy(Checkpointer *checkpointer) {
    if (checkpointer->thread != NULL) {
        await_report(checkpointer);
        queue_push(checkpointer->errands, &(Errand){ERRAND_STOP});
        thread_join(checkpointer->thread);
    }
    queue_destroy(checkpointer->errands);
    queue_destroy(checkpointer->reports);
    free(checkpointer);
}

void checkpointer_step(Checkpointer *checkpointer) {
    const uint32_t logged = database_log_length(checkpointer->writing);
    if (logged == 0) {
        return;
    }
    const LogLimits *limits = &checkpointer->limits;
    const bool started_over = logged <= checkpointer->logged;
    checkpointer->logged = logged;
    if (checkpointer->folding && queue_length(checkpointer->reports) == 0 && !started_over &&
        logged < limits->longest) {
        return;
    }
    await_report(checkpointer);
    if (started_over) {
        checkpointer->folded = 0;
    }

    if (logged >= 2 * limits->longest) {
        checkpointer->folded = database_fold_log(checkpointer->writing, FOLD_ALL);
    } else if (logged >= limits->longest && logged > checkpointer->folded) {
        checkpointer->folded = database_fold_log(checkpointer->writing, FOLD_WHAT_IS_FREE);
    } else if (checkpointer->thread != NULL && logged >= checkpointer->folded + limits->round) {
        checkpointer->folding = queue_push(checkpointer->errands, &(Errand){ERRAND_FOLD});
    }
}
