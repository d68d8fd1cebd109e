#include "server/store/backups.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/thread.h"
#include "server/store/archive.h"

enum {
    LOOK_SECONDS = 60, /* between two listings of the folder */
    MEGABYTE = 1000000,
};

typedef struct {
    char text[64];
} FileName;

typedef struct {
    int64_t made_at;
    int64_t bytes;
} Backup;

struct Backups {
    BackupsDef def;
    FileName prefix;
    Thread *thread;
    Monitor *monitor; /* only to be woken */
    atomic_bool stopping;

    int64_t now;
    int64_t looked_at;
    int64_t paused_at;
    int64_t pause_seconds;
    bool short_of_room; /* the latest copy was given up for that */
    Backup *found;      /* oldest first */
    size_t count;
};

/* As flaprace-0a1b2c3d-20310405T060708Z.db. */
static FileName name_for(const Backups *backups, int64_t made_at) {
    FileName name = backups->prefix;
    const UtcText utc = clock_format_utc(made_at);
    for (const char *at = utc.text; *at != '\0'; at++) {
        text_append(name.text, sizeof name.text, "%.*s", *at == '-' || *at == ':' ? 0 : 1, at);
    }
    text_append(name.text, sizeof name.text, ".db");
    return name;
}

/* Names sort as their times do, so this searches for the time. One from after now is not found: a clock that was wrong,
 * then or now, must neither hold up the schedule nor have good backups removed. */
static bool time_of(const Backups *backups, const char *name, int64_t *made_at) {
    *made_at = 0;
    for (int64_t last = backups->now; *made_at < last;) {
        const int64_t middle = *made_at + (last - *made_at) / 2;
        if (strcmp(name_for(backups, middle).text, name) < 0) {
            *made_at = middle + 1;
        } else {
            last = middle;
        }
    }
    return strcmp(name_for(backups, *made_at).text, name) == 0;
}

static bool note_file(void *context, const char *folder, const char *name, Error *error) {
    Backups *backups = context;
    Path path;
    int64_t made_at = 0;
    if (!text_starts_with(name, backups->prefix.text) || !path_join(&path, folder, name, error)) {
        return true;
    }
    if (strstr(name, ".db.partial-") != NULL) { /* left by a crash */
        file_remove(path.text);
    } else if (time_of(backups, name, &made_at)) {
        backups->found = memory_grow(backups->found, backups->count, backups->count + 1, sizeof(Backup));
        backups->found[backups->count++] = (Backup){made_at, file_stamp(path.text).size};
    }
    return true;
}

static int compare_times(const void *first, const void *second) {
    const int64_t a = ((const Backup *)first)->made_at;
    const int64_t b = ((const Backup *)second)->made_at;
    return (a > b) - (a < b);
}

static int64_t bytes_of_oldest(const Backups *backups, size_t count) {
    int64_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        bytes += backups->found[i].bytes;
    }
    return bytes;
}

/* A folder that cannot be read holds none, and the attempt to write there says why. */
static void look(Backups *backups) {
    Error ignored;
    backups->count = 0;
    folder_list(backups->def.plan.folder.text, note_file, backups, &ignored);
    if (backups->count > 0) {
        qsort(backups->found, backups->count, sizeof(Backup), compare_times);
    }
    backups->looked_at = backups->now;
    BackupHealth *health = &backups->def.health->backups;
    health->count = (uint32_t)backups->count;
    health->bytes = bytes_of_oldest(backups, backups->count);
    health->newest_at = backups->count > 0 ? backups->found[backups->count - 1].made_at : 0;
}

static void remove_oldest(Backups *backups, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Path path;
        Error ignored;
        const FileName name = name_for(backups, backups->found[i].made_at);
        if (!path_join(&path, backups->def.plan.folder.text, name.text, &ignored) || !file_remove(path.text)) {
            log_warning(backups->def.log, "Cannot remove the old backup %s.", name.text);
        }
    }
    look(backups);
}

/* Older backups give way, but never the newest, and none unless that makes enough room. */
static bool make_room(Backups *backups, Error *error) {
    const BackupsDef *def = &backups->def;
    const int64_t size = file_stamp(def->data.database.text).size + def->health->wal_bytes;
    const int64_t wanted = 2 * size + BACKUP_SPARE_BYTES;
    const int64_t room = (int64_t)def->free_bytes(def->plan.folder.text);
    size_t count = 0;
    while (room + bytes_of_oldest(backups, count) < wanted) {
        if (++count >= backups->count) {
            return FAIL(error, "The disk of %s has %lld MB free, and %lld MB are needed to leave room for saves.",
                        def->plan.folder.text, (long long)(room / MEGABYTE), (long long)(wanted / MEGABYTE));
        }
    }
    if (count > 0) {
        log_warning(def->log, "The disk is short of room, so old backups are removed early: %zu.", count);
        remove_oldest(backups, count);
    }
    return true;
}

/* Others write to the disk too, and the write-ahead log grows for as long as the copy reads. */
static bool should_give_up(void *context) {
    Backups *backups = context;
    const BackupsDef *def = &backups->def;
    const bool log_is_large = def->health->wal_bytes > BACKUP_SPARE_BYTES / 2;
    backups->short_of_room = def->free_bytes(def->plan.folder.text) < BACKUP_SPARE_BYTES / 2 ||
                             (log_is_large && def->free_bytes(def->data.folder.text) < BACKUP_SPARE_BYTES / 2);
    return backups->stopping || backups->short_of_room;
}

static bool write_one(Backups *backups, Error *error) {
    const BackupsDef *def = &backups->def;
    Path path;
    if (!(def->health->files != FILES_MISSING || FAIL(error, "Files of the data folder are missing.")) ||
        !folder_create(def->plan.folder.text, error) || !make_room(backups, error) ||
        !path_join(&path, def->plan.folder.text, name_for(backups, backups->now).text, error)) {
        return false;
    }
    int64_t runs = 0;
    backups->short_of_room = false;
    def->health->backups.copying = true;
    const bool written = archive_write(&def->data, path.text, &(Interrupt){should_give_up, backups}, &runs, error);
    def->health->backups.copying = false;
    if (written) {
        log_info(def->log, "Backed up to %s. Runs: %lld.", path.text, (long long)runs);
    }
    return written || (backups->short_of_room && FAIL(error, "The disk was about to fill."));
}

static void pause_for(Backups *backups, int64_t seconds) {
    backups->paused_at = backups->now;
    const int64_t interval = backups->def.plan.interval_seconds;
    backups->pause_seconds = seconds < interval ? seconds : interval;
}

/* A clock that is set back ends a wait, where it would otherwise stretch it. */
static bool has_waited(const Backups *backups, int64_t since, int64_t seconds) {
    return backups->now < since || backups->now >= since + seconds;
}

void backups_step(Backups *backups, int64_t now) {
    const BackupPlan *plan = &backups->def.plan;
    BackupHealth *health = &backups->def.health->backups;
    backups->now = now;
    if (has_waited(backups, backups->looked_at, LOOK_SECONDS)) {
        look(backups);
    }
    if (health->newest_at >= now - now % plan->interval_seconds ||
        !has_waited(backups, backups->paused_at, backups->pause_seconds)) {
        return;
    }
    look(backups);
    Error error;
    if (write_one(backups, &error)) {
        health->failing = false;
        look(backups);
        remove_oldest(backups, backups->count > plan->keep ? backups->count - plan->keep : 0);
    } else if (!backups->stopping) {
        health->failing = true;
        health->failures++;
        pause_for(backups, BACKUP_RETRY_SECONDS);
        log_error(backups->def.log, "No backup was made; the next try is in %lld s. %s",
                  (long long)backups->pause_seconds, error.text);
    }
}

Backups *backups_create(const BackupsDef *def, int64_t now) {
    Backups *backups = memory_new(1, sizeof *backups);
    backups->def = *def;
    backups->monitor = monitor_create();
    backups->now = now;
    text_format(backups->prefix.text, sizeof backups->prefix.text, "flaprace-%.8s-", key_format(&def->plan.key).text);
    pause_for(backups, BACKUP_SETTLE_SECONDS);
    def->health->backups.interval_seconds = def->plan.interval_seconds;
    look(backups);
    return backups;
}

static void run(void *context) {
    Backups *backups = context;
    while (!backups->stopping) {
        backups_step(backups, clock_unix_seconds());
        monitor_lock(backups->monitor);
        if (!backups->stopping) {
            monitor_wait(backups->monitor, SECONDS(1));
        }
        monitor_unlock(backups->monitor);
    }
}

void backups_start(Backups *backups) {
    backups->thread = thread_start(run, backups);
}

void backups_destroy(Backups *backups) {
    if (backups == NULL) {
        return;
    }
    monitor_lock(backups->monitor);
    backups->stopping = true;
    monitor_notify(backups->monitor);
    monitor_unlock(backups->monitor);
    if (backups->thread != NULL) {
        thread_join(backups->thread);
    }
    monitor_destroy(backups->monitor);
    free(backups->found);
    free(backups);
}
