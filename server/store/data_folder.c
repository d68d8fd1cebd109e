#include "server/store/data_folder.h"

#include <stdlib.h>

#include "common/base/os/process.h"

bool data_folder_at(const char *folder, DataFolder *data, Error *error) {
    return path_join(&data->folder, folder, "", error) && path_join(&data->lock, folder, "server.lock", error) &&
           path_join(&data->key, folder, "server.key", error) &&
           path_join(&data->database, folder, "flaprace.db", error);
}

bool data_folder_read_key(const DataFolder *data, char key[KEY_FILE_CAPACITY], Error *error) {
    char *text = file_read_text(data->key.text, KEY_FILE_CAPACITY - 1, error);
    if (text == NULL) {
        return false;
    }
    text_copy(key, KEY_FILE_CAPACITY, text);
    free(text);
    return true;
}

bool folder_claim_take(FolderClaim *claim, Error *error) {
    if (folder_claim_holds(claim)) {
        return true;
    }
    folder_claim_release(claim);
    const DataFolder *data = &claim->data;
    bool held = false;
    uint32_t user = 0;
    claim->lock = folder_create(data->folder.text, error) ? file_lock(data->lock.text, &held, error) : NULL;
    claim->lock_inode = file_stamp(data->lock.text).inode;
    if (held) {
        error_format(error, "Another server is using the data folder %s.", data->folder.text);
    } else if (claim->lock == NULL && process_user_id(&user)) {
        error_format(error, "%s The server runs as UID %u. Give it that folder, writable: chown -R %u %s", error->text,
                     user, user, data->folder.text);
    }
    return claim->lock != NULL;
}

void folder_claim_release(FolderClaim *claim) {
    file_unlock(claim->lock);
    claim->lock = NULL;
}

bool folder_claim_holds(const FolderClaim *claim) {
    return claim->lock != NULL && file_stamp(claim->data.lock.text).inode == claim->lock_inode;
}
