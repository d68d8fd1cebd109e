#include "tests/unit/server/store/faulty_disk.h"

#include <stddef.h>

static FaultyDisk *disk_of(const sqlite3_file *file) {
    return (FaultyDisk *)((char *)file->pMethods - offsetof(FaultyDisk, methods));
}

static int write_log(sqlite3_file *file, const void *data, int size, sqlite3_int64 offset) {
    FaultyDisk *disk = disk_of(file);
    if (disk->writes_left == 0) {
        return SQLITE_FULL;
    }
    disk->writes_left--;
    disk->unsynced_writes++;
    return disk->real_methods->xWrite(file, data, size, offset);
}

static int sync_log(sqlite3_file *file, int flags) {
    FaultyDisk *disk = disk_of(file);
    if (disk->syncs_fail) {
        return SQLITE_IOERR_FSYNC;
    }
    disk->syncs++;
    disk->unsynced_writes = 0;
    return disk->real_methods->xSync(file, flags);
}

/* A database's file cannot tell, as page_wipe.c puts its own methods over the disk's. */
static FaultyDisk *attached;

static int write_database(sqlite3_file *file, const void *data, int size, sqlite3_int64 offset) {
    FaultyDisk *disk = attached;
    if (disk->file_is_full) {
        disk->file_refusals++;
        return SQLITE_FULL;
    }
    return disk->real_file_methods->xWrite(file, data, size, offset);
}

static int sync_database(sqlite3_file *file, int flags) {
    const FaultyDisk *disk = attached;
    return disk->file_syncs_fail ? SQLITE_IOERR_FSYNC : disk->real_file_methods->xSync(file, flags);
}

static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *flags_out) {
    FaultyDisk *disk = (FaultyDisk *)vfs;
    const int result = disk->real_vfs->xOpen(disk->real_vfs, name, file, flags, flags_out);
    if (result == SQLITE_OK && (flags & SQLITE_OPEN_WAL) != 0) {
        disk->real_methods = file->pMethods;
        disk->methods = *file->pMethods;
        disk->methods.xWrite = write_log;
        disk->methods.xSync = sync_log;
        file->pMethods = &disk->methods;
    } else if (result == SQLITE_OK && (flags & SQLITE_OPEN_MAIN_DB) != 0) {
        disk->real_file_methods = file->pMethods;
        disk->file_methods = *file->pMethods;
        disk->file_methods.xWrite = write_database;
        disk->file_methods.xSync = sync_database;
        file->pMethods = &disk->file_methods;
    }
    return result;
}

void faulty_disk_attach(FaultyDisk *disk) {
    sqlite3_vfs *real = sqlite3_vfs_find(NULL);
    *disk = (FaultyDisk){.vfs = *real, .real_vfs = real, .writes_left = INT64_MAX};
    attached = disk;
    disk->vfs.zName = "faulty";
    disk->vfs.xOpen = open_file;
    sqlite3_vfs_register(&disk->vfs, 1);
}

void faulty_disk_detach(FaultyDisk *disk) {
    sqlite3_vfs_unregister(&disk->vfs);
    sqlite3_vfs_register(disk->real_vfs, 1);
}
