/* The files in a server's data folder. */
#pragma once

#include "common/base/file.h"

typedef struct {
    Path folder;
    Path lock;
    Path key;
    Path database;
} DataFolder;

/* Only works out the paths. */
bool data_folder_at(const char *folder, DataFolder *data, Error *error);

/* Makes the folder if it is missing, and keeps other servers out of it. */
FileLock *data_folder_claim(const DataFolder *data, Error *error);
