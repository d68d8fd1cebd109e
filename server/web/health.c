#include "server/web/health.h"

static const Micros TICK_PATIENCE = SECONDS(3);
static const Micros SAVE_PATIENCE = SECONDS(10);

HealthMonitor health_create(StoreQueues store, Micros now) {
    return (HealthMonitor){.store = store, .monitor = monitor_create(), .published_at = now, .saves_moved_at = now};
}

void health_destroy(HealthMonitor *health) {
    monitor_destroy(health->monitor);
}

void health_publish(HealthMonitor *health, const ShardStats *stats, Micros now) {
    monitor_lock(health->monitor);
    health->stats = *stats;
    health->published_at = now;
    monitor_unlock(health->monitor);
}

void health_publish_fleet(HealthMonitor *health, const FleetFigures *fleet) {
    monitor_lock(health->monitor);
    health->fleet = *fleet;
    monitor_unlock(health->monitor);
}

HealthReport health_take(HealthMonitor *health, Micros now) {
    const StoreHealth *store = health->store.health;
    /* A writer that hangs stops counting, while its queue goes on growing. */
    const uint32_t queued = (uint32_t)queue_length(health->store.saves);
    const uint32_t counted = store->waiting;
    HealthReport report = {.condition = store->condition,
                           .wal = store->wal,
                           .wal_bytes = store->wal_bytes,
                           .files = store->files,
                           .saves_waiting = queued > counted ? queued : counted,
                           .saves_nearly_full = store->nearly_full,
                           .outbox_age = store->outbox_age,
                           .outbox_failing = store->outbox_failing,
                           .runs_saved = store->runs_saved,
                           .commits = store->commits,
                           .commit_time = store->commit_time,
                           .backups = &store->backups,
                           .queries_waiting = (uint32_t)queue_length(health->store.queries)};
    if (report.saves_waiting == 0 || report.runs_saved + report.commits != health->progress) {
        health->progress = report.runs_saved + report.commits;
        health->saves_moved_at = now;
    }
    report.saves_still_for = now - health->saves_moved_at;

    monitor_lock(health->monitor);
    report.shards = health->stats;
    report.fleet = health->fleet;
    report.since_tick = now > health->published_at ? now - health->published_at : 0;
    monitor_unlock(health->monitor);
    report.shards.players += report.fleet.players;
    report.shards.rooms += report.fleet.rooms;
    report.shards.counters.counts[COUNT_RACES] += report.fleet.races;
    return report;
}

bool health_is_good(const HealthReport *report, Error *causes) {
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
    if (report->since_tick > TICK_PATIENCE) {
        text_append(text, sizeof causes->text, "ticks: the loop has not turned for %d s\n",
                    (int)(report->since_tick / SECONDS(1)));
    }
    if (report->files != FILES_IN_PLACE) {
        text_append(text, sizeof causes->text, "store: %s\n", FILE_TROUBLES[report->files]);
    }
    if (report->wal != WAL_WELL) {
        text_append(text, sizeof causes->text, "store: %s, so the write-ahead log grows; it has %lld MB\n",
                    WAL_TROUBLES[report->wal], (long long)(report->wal_bytes / 1000000));
    }
    if (report->outbox_failing) {
        text_append(text, sizeof causes->text,
                    "outbox: it cannot be written, so a crash would lose the saves that wait\n");
    }
    /* Restarting a node would not bring its records service back, and would end its races. */
    if (report->condition != STORE_WELL && report->condition != STORE_AWAY) {
        text_append(text, sizeof causes->text, "store: %s; saves waiting: %u\n", TROUBLES[report->condition],
                    report->saves_waiting);
    } else if (report->fleet.role != ROLE_GAME && report->saves_still_for > SAVE_PATIENCE) {
        text_append(text, sizeof causes->text, "store: stuck, with nothing saved for %d s; saves waiting: %u\n",
                    (int)(report->saves_still_for / SECONDS(1)), report->saves_waiting);
    }
    return text[0] == '\0';
}
