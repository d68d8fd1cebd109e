/* Backups on a schedule. Time is cut into equal intervals from the Unix epoch, and one is due whenever the folder has
 * none from the present interval. The folder is the only state, so a restart neither shifts the schedule nor adds a
 * backup. See docs/hosting.md. */
#pragma once

#include "common/base/os/log.h"
#include "server/store/api/records.h"
#include "server/store/data_folder.h"

enum {
    BACKUP_SETTLE_SECONDS = 300, /* from a start to the first try, so that a server that keeps restarting makes none */
    BACKUP_RETRY_SECONDS = 1800, /* neither is ever longer than the interval */
    BACKUP_SPARE_BYTES = 256 << 20, /* left free, on top of room for the database to double */
};

typedef struct {
    int64_t interval_seconds; /* 0 makes none */
    uint32_t keep;
    Path folder;
    PublicKey key; /* the server's. It names the files, so that no server rotates another's away */
} BackupPlan;

typedef struct {
    BackupPlan plan;
    DataFolder data;
    StoreHealth *health; /* it keeps `backups` up to date */
    Log *log;
    uint64_t (*free_bytes)(const char *folder);
} BackupsDef;

typedef struct Backups Backups;

/* Times are in Unix seconds. */
Backups *backups_create(const BackupsDef *def, int64_t now);

/* Makes a backup if one is due, which takes seconds for each gigabyte. */
void backups_step(Backups *backups, int64_t now);

/* Steps on a thread of its own, by the machine's clock. */
void backups_start(Backups *backups);

/* Gives up any backup that is being made. Takes NULL. */
void backups_destroy(Backups *backups);
