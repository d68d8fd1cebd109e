#include "server/store/data_folder.h"

bool data_folder_at(const char *folder, DataFolder *data, Error *error) {
    return path_join(&data->folder, folder, "", error) && path_join(&data->lock, folder, "server.lock", error) &&
           path_join(&data->key, folder, "server.key", error) &&
           path_join(&data->database, folder, "flaprace.db", error);
}

FileLock *data_folder_claim(const DataFolder *data, Error *error) {
    bool held = false;
    FileLock *lock = folder_create(data->folder.text, error) ? file_lock(data->lock.text, &held, error) : NULL;
    if (held) {
        error_format(error, "Another server is using the data folder %s.", data->folder.text);
    }
    return lock;
}
