/* Stands between SQLite and its files, to watch the writes and to fail them. For one thread. */
#pragma once

#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    sqlite3_vfs vfs; /* first, so that SQLite's pointer to it is one to the disk */
    sqlite3_vfs *real_vfs;
    sqlite3_io_methods methods;
    const sqlite3_io_methods *real_methods;
    sqlite3_io_methods file_methods;
    const sqlite3_io_methods *real_file_methods;

    /* Of the database's own file. */
    bool file_is_full;
    bool file_syncs_fail;
    uint32_t file_refusals;

    /* Of its write-ahead log. */
    int64_t writes_left; /* before the disk is full */
    bool syncs_fail;

    uint32_t syncs;
    uint32_t unsynced_writes;
} FaultyDisk;

/* Databases that are opened between these two calls are on the disk, and must be closed between them. */
void faulty_disk_attach(FaultyDisk *disk);
void faulty_disk_detach(FaultyDisk *disk);
