/* flaprace-server backup and restore. Each prints what it did. */
#pragma once

#include "server/store/data_folder.h"

bool backup_make(const DataFolder *data, const char *file, Error *error);
bool backup_restore(const DataFolder *data, const char *file, Error *error);
