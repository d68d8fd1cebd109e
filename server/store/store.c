#include "server/store/store.h"

#include <stdatomic.h>

#include "common/base/memory.h"
#include "common/base/os/thread.h"
#include "server/store/reader.h"
#include "server/store/rescue.h"
#include "server/store/tables/moderation.h"
#include "server/store/writer.h"

#define RETRY_PAUSE MILLISECONDS(100)
#define REDELIVERY_PAUSE MILLISECONDS(10)
#define WATCH_INTERVAL SECONDS(1)

enum {
    ROOM_TO_READ = 1 << 20, /* bytes: well over what SQLite needs beside the database */
};

struct Store {
    bool manual;
    Log *log;
    StoreQueues queues;
    StoreHealth health;
    Connections *connections;
    RecentAddresses *addresses;
    Writer *writer;
    Reader *reader;
    Backups *backups; /* NULL if none are made */
    Thread *writer_thread;
    Thread *reader_thread;
    atomic_bool writer_stopping;
    atomic_bool reader_stopping;

    /* The writer's thread alone has these. */
    FolderClaim *claim;
    char key[KEY_FILE_CAPACITY];
    Micros next_watch;
    bool set_aside;       /* no rescue is left to try */
    Error rescue_failure; /* the one that was last logged */
};

static void rest(Queue *requests, Progress progress) {
    if (progress == PROGRESS_BLOCKED) {
        clock_sleep_until(clock_now() + RETRY_PAUSE);
    } else if (progress != PROGRESS_MADE) {
        queue_wait(requests, progress == PROGRESS_HOLDING ? REDELIVERY_PAUSE : WATCH_INTERVAL);
    }
}

static void run_reader(void *context) {
    Store *store = context;
    while (!store->reader_stopping) {
        rest(store->queues.queries, reader_step(store->reader, store->connections->reading));
    }
}

static void start_reader(Store *store) {
    store->reader_stopping = false;
    store->reader_thread = store->manual ? NULL : thread_start(run_reader, store);
}

static void stop_thread(Thread *thread, atomic_bool *stopping, Queue *requests) {
    if (thread != NULL) {
        *stopping = true;
        queue_wake(requests);
        thread_join(thread);
    }
}

static bool reconnect(Store *store, Error *error) {
    Connections *fresh = connections_open(store->claim->data.database.text, store->manual, store->log, error);
    if (fresh != NULL) {
        stop_thread(store->reader_thread, &store->reader_stopping, store->queues.queries);
        connections_close(store->connections);
        store->connections = fresh;
        start_reader(store);
    }
    return fresh != NULL;
}

static bool files_are_in_place(const Store *store) {
    return store->claim == NULL || (connections_are_in_place(store->connections) && folder_claim_holds(store->claim) &&
                                    file_stamp(store->claim->data.key.text).size > 0);
}

static void rescue(Store *store) {
    const char *folder = store->claim->data.folder.text;
    Path aside;
    Error error;
    const RescueOutcome outcome = rescue_folder(store->claim, store->key, store->connections, &aside, &error);
    if (outcome == RESCUE_IN_PLACE && (connections_are_in_place(store->connections) || reconnect(store, &error))) {
        store->health.files = FILES_RESCUED;
        log_warning(store->log,
                    "The database and the key are back in %s, with every run. Health fails until a restart.", folder);
    } else if (outcome == RESCUE_SET_ASIDE) {
        store->set_aside = true;
        outbox_place(writer_outbox(store->writer), aside.text);
        log_error(store->log,
                  "Another server or database is in %s now. This one's database is %s, and its key is beside that. "
                  "It saves no more runs: stop it.",
                  folder, aside.text);
    } else if (outcome == RESCUE_TOO_LATE) {
        store->set_aside = true;
        log_error(store->log,
                  "The database in %s was written over. No more runs are saved: stop the server, and "
                  "restore a backup.",
                  folder);
    } else if (!text_same(error.text, store->rescue_failure.text)) {
        store->rescue_failure = error;
        log_error(store->log, "Cannot write the data back, and will keep trying. Do not stop the server. %s",
                  error.text);
    }
}

static void watch_files(Store *store, Micros now) {
    if (now < store->next_watch) {
        return;
    }
    store->next_watch = now + WATCH_INTERVAL;
    checkpointer_expect_read(store->connections->checkpointer, store->health.backups.copying);
    store->health.wal = checkpointer_poll(store->connections->checkpointer, now);
    recent_addresses_expire(store->addresses, now);
    store->health.wal_bytes = connections_wal_bytes(store->connections);
    if (files_are_in_place(store)) {
        store->health.files = store->health.files == FILES_MISSING ? FILES_RESCUED : store->health.files;
        store->set_aside = false;
        writer_poll(store->writer, store->connections);
    } else if (store->health.files != FILES_MISSING) {
        /* The rescue waits for the next look, so that it does not write into a folder that is still being removed. */
        store->health.files = FILES_MISSING;
        log_error(store->log, "Files of the data folder %s have been removed or replaced.",
                  store->claim->data.folder.text);
    } else if (!store->set_aside) {
        rescue(store);
    }
}

static void run_writer(void *context) {
    Store *store = context;
    while (!store->writer_stopping) {
        watch_files(store, clock_now());
        rest(store->queues.saves, writer_step(store->writer, store->connections));
    }
}

static bool read_moderation(Database *database, ModerationList *list, Error *cause) {
    database_begin(database, ACCESS_READ);
    const ModerationList read = moderation_read(database);
    if (!database_end(database, cause)) {
        moderation_list_free(&read);
        return false;
    }
    *list = read;
    return true;
}

/* On a full disk nothing can be read once the database is open for writing. */
static bool read_moderation_ahead(const StoreDef *def) {
    Error ignored; /* the ordinary reading follows, and says what is wrong */
    const bool full = def->claim != NULL && folder_free_bytes(def->claim->data.folder.text) < ROOM_TO_READ;
    Database *alone = full ? database_open(def->path, ACCESS_READ_ALONE, 0, &ignored) : NULL;
    const bool read = alone != NULL && read_moderation(alone, def->moderation, &ignored);
    database_close(alone);
    return read;
}

static bool open_files(Store *store, const StoreDef *def, Outbox *outbox, Error *error) {
    const bool has_moderation = def->moderation == NULL || read_moderation_ahead(def);
    store->connections = connections_open(def->path, def->manual, def->log, error);
    if (store->connections == NULL) {
        return false;
    }
    const bool opened = (has_moderation || read_moderation(store->connections->writing, def->moderation, error) ||
                         FAIL(error, "Cannot read the bans in %s: %s.", def->path, error->text)) &&
                        outbox_open(outbox, def->path, error) &&
                        (def->claim == NULL || data_folder_read_key(&def->claim->data, store->key, error));
    if (!opened) {
        connections_close(store->connections);
    }
    return opened;
}

Store *store_open(const StoreDef *def, Error *error) {
    Store *store = memory_new(1, sizeof *store);
    WriterDef writer = {.health = &store->health, .log = def->log, .keep_days = def->keep_days};
    if (!open_files(store, def, &writer.outbox, error)) {
        free(store);
        return NULL;
    }
    store->manual = def->manual;
    store->log = def->log;
    store->claim = def->claim;
    writer.saves = queue_create(sizeof(StoreRequest), STORE_SAVE_CAPACITY);
    store->queues = (StoreQueues){.saves = writer.saves,
                                  .queries = queue_create(sizeof(StoreRequest), STORE_QUERY_CAPACITY),
                                  .health = &store->health};
    store->addresses = writer.addresses = recent_addresses_create();
    store->writer = writer_create(&writer);
    store->reader = reader_create(store->queues.queries, store->addresses, def->log);
    start_reader(store);
    store->writer_thread = store->manual ? NULL : thread_start(run_writer, store);
    if (def->backups.interval_seconds > 0) {
        store->backups =
            backups_create(&(BackupsDef){def->backups, def->claim->data, &store->health, def->log, folder_free_bytes},
                           clock_unix_seconds());
        backups_start(store->backups);
    }
    return store;
}

StoreQueues store_queues(Store *store) {
    return store->queues;
}

static void save_all(Store *store) {
    while (writer_step(store->writer, store->connections) == PROGRESS_MADE) {
    }
}

static void answer_all(Store *store) {
    while (reader_step(store->reader, store->connections->reading) == PROGRESS_MADE) {
    }
}

void store_pump(Store *store, Micros now) {
    if (store->manual) {
        watch_files(store, now);
        save_all(store);
        answer_all(store);
    }
}

bool store_close(Store *store) {
    if (store == NULL) {
        return true;
    }
    stop_thread(store->writer_thread, &store->writer_stopping, store->queues.saves);
    if (!files_are_in_place(store) && !store->set_aside) {
        rescue(store);
    }
    save_all(store);
    stop_thread(store->reader_thread, &store->reader_stopping, store->queues.queries);
    answer_all(store);
    reader_destroy(store->reader);
    const bool whole = writer_destroy(store->writer) && files_are_in_place(store);
    backups_destroy(store->backups);
    connections_close(store->connections);
    recent_addresses_destroy(store->addresses);
    queue_destroy(store->queues.saves);
    queue_destroy(store->queues.queries);
    free(store);
    return whole;
}
