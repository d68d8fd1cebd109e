#include "server/store/store.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/thread.h"
#include "server/store/reader.h"
#include "server/store/schema.h"
#include "server/store/writer.h"

static const Micros DEFAULT_PATIENCE = SECONDS(5);
static const Micros LOCK_WAIT = MILLISECONDS(250);
static const Micros RETRY_PAUSE = MILLISECONDS(100);
static const Micros REDELIVERY_PAUSE = MILLISECONDS(10);
static const Micros IDLE_PAUSE = SECONDS(60);
static const LogLimits LOG_LIMITS = {.round = 8192, .longest = 131072};

struct Store {
    bool manual;
    Micros patience;
    StoreQueues queues;
    StoreHealth health;
    Database *writing;
    Database *reading; /* NULL when manual: with one thread, one connection does both */
    Database *folding; /* NULL when manual too */
    Checkpointer *checkpointer;
    Writer *writer;
    Reader *reader;
    Thread *writer_thread;
    Thread *reader_thread;
    atomic_bool closing;
};

static void rest(Queue *requests, Progress progress) {
    switch (progress) {
    case PROGRESS_MADE:
        break;
    case PROGRESS_IDLE:
        queue_wait(requests, IDLE_PAUSE);
        break;
    case PROGRESS_HOLDING:
        queue_wait(requests, REDELIVERY_PAUSE);
        break;
    case PROGRESS_BLOCKED:
        clock_sleep_until(clock_now() + RETRY_PAUSE);
        break;
    }
}

static void run_writer(void *context) {
    Store *store = context;
    while (!atomic_load(&store->closing)) {
        rest(store->queues.saves, writer_step(store->writer));
    }
}

static void run_reader(void *context) {
    Store *store = context;
    while (!atomic_load(&store->closing)) {
        rest(store->queues.queries, reader_step(store->reader));
    }
}

static bool connect_to_file(Store *store, const char *path, Error *error) {
    /* To SQLite these two name a database that vanishes, and that a second connection cannot see. */
    if (path == NULL || path[0] == '\0' || (!store->manual && strcmp(path, ":memory:") == 0)) {
        return FAIL(error, "The database needs the path of a file.");
    }
    store->writing = schema_open(path, &MIGRATIONS, store->manual ? 0 : LOCK_WAIT, error);
    if (store->writing == NULL || store->manual) {
        return store->writing != NULL;
    }
    Error cause;
    store->reading = database_open(path, ACCESS_READ, LOCK_WAIT, &cause);
    store->folding = store->reading != NULL ? database_open(path, ACCESS_WRITE, 0, &cause) : NULL;
    return store->folding != NULL || FAIL(error, "Cannot open %s: %s.", path, cause.text);
}

Store *store_open(const StoreDef *def, Error *error) {
    Store *store = memory_new(1, sizeof *store);
    store->manual = def->manual;
    store->patience = def->patience > 0 ? def->patience : DEFAULT_PATIENCE;
    atomic_init(&store->closing, false);
    if (!connect_to_file(store, def->path, error)) {
        database_close(store->reading);
        database_close(store->writing);
        free(store);
        return NULL;
    }
    store->queues = (StoreQueues){.saves = queue_create(sizeof(StoreRequest), STORE_SAVE_CAPACITY),
                                  .queries = queue_create(sizeof(StoreRequest), STORE_QUERY_CAPACITY),
                                  .health = &store->health};
    store->checkpointer = checkpointer_create(store->writing, store->folding, LOG_LIMITS, def->log);
    store->writer = writer_create(&(WriterDef){.database = store->writing,
                                               .checkpointer = store->checkpointer,
                                               .saves = store->queues.saves,
                                               .health = &store->health,
                                               .log = def->log,
                                               .keep_days = def->keep_days > 0 ? def->keep_days : STORE_KEEP_DAYS});
    store->reader = reader_create(store->manual ? store->writing : store->reading, store->queues.queries, def->log);
    if (!store->manual) {
        store->writer_thread = thread_start(run_writer, store);
        store->reader_thread = thread_start(run_reader, store);
    }
    return store;
}

StoreQueues store_queues(Store *store) {
    return store->queues;
}

static void answer_all(Store *store) {
    while (reader_step(store->reader) == PROGRESS_MADE) {
    }
}

/* Returns false if the database would not take it all. */
static bool save_all(Store *store) {
    Progress progress = PROGRESS_MADE;
    while (progress == PROGRESS_MADE) {
        progress = writer_step(store->writer);
    }
    return progress != PROGRESS_BLOCKED;
}

void store_pump(Store *store) {
    if (store->manual) {
        save_all(store);
        answer_all(store);
    }
}

static void stop_threads(Store *store) {
    atomic_store(&store->closing, true);
    queue_wake(store->queues.saves);
    queue_wake(store->queues.queries);
    thread_join(store->writer_thread);
    thread_join(store->reader_thread);
}

void store_close(Store *store) {
    if (store == NULL) {
        return;
    }
    const Micros deadline = clock_now() + store->patience;
    if (!store->manual) {
        stop_threads(store);
    }
    while (!save_all(store) && clock_now() < deadline) {
        rest(store->queues.saves, PROGRESS_BLOCKED);
    }
    answer_all(store);

    reader_destroy(store->reader);
    writer_destroy(store->writer);
    const bool folds_worked = checkpointer_destroy(store->checkpointer);
    database_close(store->folding);
    /* The writer goes last, as only it can fold the log into the file and leave one file behind. */
    const bool suspect = !folds_worked || (store->reading != NULL && database_met_corruption(store->reading));
    database_close(store->reading);
    schema_close(store->writing, suspect);
    queue_destroy(store->queues.saves);
    queue_destroy(store->queues.queries);
    free(store);
}
