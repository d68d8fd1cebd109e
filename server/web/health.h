/* How the server is doing, for the web thread: the latest figures that the tick thread gave, and the store's own. */
#pragma once

#include "common/base/os/thread.h"
#include "server/fleet/console/fleet_figures.h"
#include "server/http/stats.h"
#include "server/shards/stats.h"

typedef enum {
    SIDE_OPERATOR,
    SIDE_PUBLIC,
    SIDE_COUNT,
} WebSide;

/* What the metrics tell of the process, beside the rooms, the store and the gateway. */
typedef struct {
    int64_t started_at; /* Unix seconds */
    HttpStats http[SIDE_COUNT];
} ServiceStats;

typedef struct {
    StoreQueues store;

    Monitor *monitor; /* guards these three, and is held only to copy them */
    ShardStats stats;
    FleetFigures fleet;
    Micros published_at;

    uint64_t progress;
    Micros saves_moved_at; /* when something was last saved, or nothing was waiting */
} HealthMonitor;

typedef struct {
    ShardStats shards; /* at a records service, with the players, rooms and races of the whole fleet */
    FleetFigures fleet;
    Micros since_tick;
    StoreCondition condition;
    WalCondition wal;
    int64_t wal_bytes;
    FilesCondition files;
    uint32_t saves_waiting;
    bool saves_nearly_full;
    Micros saves_still_for;
    Micros outbox_age;
    bool outbox_failing;
    uint64_t runs_saved;
    uint32_t queries_waiting;
    uint64_t commits;
    Micros commit_time;
    const BackupHealth *backups;
} HealthReport;

HealthMonitor health_create(StoreQueues store, Micros now);
void health_destroy(HealthMonitor *health);

/* For the tick thread. */
void health_publish(HealthMonitor *health, const ShardStats *stats, Micros now);
void health_publish_fleet(HealthMonitor *health, const FleetFigures *fleet);

/* For the web thread, which must call it several times a second to see whether saves are moving. */
HealthReport health_take(HealthMonitor *health, Micros now);

/* False, with a line for each cause, when the tick loop or the store is in trouble. A game node that is
 * only cut off from the rest of its fleet is well: its races go on, and a restart would end them. */
bool health_is_good(const HealthReport *report, Error *causes);
