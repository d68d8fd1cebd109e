#include "server/web/health.h"

static const Micros TICK_PATIENCE = SECONDS(3);
static const Micros SAVE_PATIENCE = SECONDS(10);

Pulse pulse_create(StoreQueues store, Micros now) {
    return (Pulse){.store = store, .monitor = monitor_create(), .published_at = now, .saves_moved_at = now};
}

void pulse_destroy(Pulse *pulse) {
    monitor_destroy(pulse->monitor);
}

void pulse_publish(Pulse *pulse, const LobbyStats *stats, Micros now) {
    monitor_lock(pulse->monitor);
    pulse->stats = *stats;
    pulse->published_at = now;
    monitor_unlock(pulse->monitor);
}

Vitals pulse_take(Pulse *pulse, Micros now) {
    const StoreHealth *health = pulse->store.health;
    /* A writer that hangs stops counting, while its queue goes on growing. */
    const uint32_t queued = (uint32_t)queue_length(pulse->store.saves);
    const uint32_t counted = health->waiting;
    Vitals vitals = {.condition = health->condition,
                     .wal = health->wal,
                     .wal_bytes = health->wal_bytes,
                     .files = health->files,
                     .saves_waiting = queued > counted ? queued : counted,
                     .saves_nearly_full = health->nearly_full,
                     .runs_saved = health->runs_saved,
                     .commits = health->commits,
                     .commit_time = health->commit_time,
                     .queries_waiting = (uint32_t)queue_length(pulse->store.queries)};
    if (vitals.saves_waiting == 0 || vitals.runs_saved + vitals.commits != pulse->progress) {
        pulse->progress = vitals.runs_saved + vitals.commits;
        pulse->saves_moved_at = now;
    }
    vitals.saves_still_for = now - pulse->saves_moved_at;

    monitor_lock(pulse->monitor);
    vitals.lobby = pulse->stats;
    vitals.since_tick = now > pulse->published_at ? now - pulse->published_at : 0;
    monitor_unlock(pulse->monitor);
    return vitals;
}

bool vitals_are_sound(const Vitals *vitals, Error *causes) {
    static const char *const TROUBLES[] = {
        [STORE_LOCKED] = "the database is locked by another program",
        [STORE_DISK_FULL] = "the disk is full",
        [STORE_FAILING] = "the database is failing (the log says how)",
        [STORE_DETACHED] = "the database is no longer in the data folder",
    };
    static const char *const WAL_TROUBLES[] = {
        [WAL_HELD] = "another program is keeping a read open",
        [WAL_FAILING] = "checkpoints are failing",
        [WAL_UNSYNCED] = "the disk failed to sync the database",
    };
    static const char *const FILE_TROUBLES[] = {
        [FILES_MISSING] = "files of the data folder have been removed or replaced",
        [FILES_RESCUED] =
            "files of the data folder were removed, and have been written back; find out why, and restart",
    };
    char *text = causes->text;
    text[0] = '\0';
    if (vitals->since_tick > TICK_PATIENCE) {
        text_append(text, sizeof causes->text, "ticks: the loop has not turned for %d s\n",
                    (int)(vitals->since_tick / SECONDS(1)));
    }
    if (vitals->files != FILES_IN_PLACE) {
        text_append(text, sizeof causes->text, "store: %s\n", FILE_TROUBLES[vitals->files]);
    }
    if (vitals->wal != WAL_WELL) {
        text_append(text, sizeof causes->text, "store: %s, so the write-ahead log grows; it has %lld MB\n",
                    WAL_TROUBLES[vitals->wal], (long long)(vitals->wal_bytes / 1000000));
    }
    if (vitals->condition != STORE_WELL) {
        text_append(text, sizeof causes->text, "store: %s; saves waiting: %u\n", TROUBLES[vitals->condition],
                    vitals->saves_waiting);
    } else if (vitals->saves_still_for > SAVE_PATIENCE) {
        text_append(text, sizeof causes->text, "store: stuck, with nothing saved for %d s; saves waiting: %u\n",
                    (int)(vitals->saves_still_for / SECONDS(1)), vitals->saves_waiting);
    }
    return text[0] == '\0';
}
