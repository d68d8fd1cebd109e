/* The files in a server's data folder, and one process's claim on them. */
#pragma once

#include "common/base/os/file.h"

enum {
    KEY_FILE_CAPACITY = 1024,
};

typedef struct {
    Path folder;
    Path lock;
    Path key;
    Path database;
} DataFolder;

/* Only works out the paths. */
bool data_folder_at(const char *folder, DataFolder *data, Error *error);

bool data_folder_read_key(const DataFolder *data, char key[KEY_FILE_CAPACITY], Error *error);

typedef struct {
    DataFolder data;
    FileLock *lock;
    uint64_t lock_inode;
} FolderClaim;

/* Makes the folder if it is missing, and keeps other servers out of it. On a claim that is held, it makes sure that
 * this is still so. */
bool folder_claim_take(FolderClaim *claim, Error *error);
void folder_claim_release(FolderClaim *claim);

/* False once its lock has been removed or replaced. */
bool folder_claim_holds(const FolderClaim *claim);
