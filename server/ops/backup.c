#include "server/ops/backup.h"

#include <stdio.h>

#include "server/store/archive.h"

bool backup_make(const DataFolder *data, const char *file, Error *error) {
    int64_t runs = 0;
    if (!archive_write(data, file, &runs, error)) {
        return false;
    }
    printf("Backed up to %s. Runs: %lld. It holds the server's secret key, so keep it private.\n", file,
           (long long)runs);
    return true;
}

bool backup_restore(const DataFolder *data, const char *file, Error *error) {
    int64_t runs = 0;
    if (!archive_restore(file, data, &runs, error)) {
        return false;
    }
    printf("Restored to %s, with the server's key. Runs: %lld.\n", data->folder.text, (long long)runs);
    return true;
}
