#include "server/store/data_folder.h"

#include "common/base/process.h"

bool data_folder_at(const char *folder, DataFolder *data, Error *error) {
    return path_join(&data->folder, folder, "", error) && path_join(&data->lock, folder, "server.lock", error) &&
           path_join(&data->key, folder, "server.key", error) &&
           path_join(&data->database, folder, "flaprace.db", error);
}

FileLock *data_folder_claim(const DataFolder *data, Error *error) {
    bool held = false;
    uint32_t user = 0;
    FileLock *lock = folder_create(data->folder.text, error) ? file_lock(data->lock.text, &held, error) : NULL;
    if (held) {
        error_format(error, "Another server is using the data folder %s.", data->folder.text);
    } else if (lock == NULL && process_user_id(&user)) {
        error_format(error, "%s The server runs as UID %u. Give it that folder, writable: chown -R %u %s", error->text,
                     user, user, data->folder.text);
    }
    return lock;
}
