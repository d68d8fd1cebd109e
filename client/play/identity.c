#include "client/play/identity.h"

enum {
    MAX_COPIES = 64, /* of the game, running at once from one data folder */
};

static bool claim_folder(Identity *identity, const char *root, Error *error) {
    for (uint32_t copy = 1; copy <= MAX_COPIES; copy++) {
        char name[16] = "";
        if (copy > 1) {
            text_format(name, sizeof name, "player-%u", copy);
        }
        Path lock;
        if (!path_join(&identity->folder, root, name, error) || !folder_create(identity->folder.text, error) ||
            !path_join(&lock, identity->folder.text, "identity.lock", error)) {
            return false;
        }
        bool held = false;
        identity->lock = file_lock(lock.text, &held, error);
        if (!held) {
            return identity->lock != NULL;
        }
    }
    return FAIL(error, "%d copies of the game are using %s already. Name another folder with --data-dir.", MAX_COPIES,
                root);
}

bool identity_open(Identity *identity, const char *data_dir, Entropy *entropy, Error *error) {
    *identity = (Identity){0};
    Path root;
    Path key;
    const bool opened = (data_dir != NULL ? path_join(&root, data_dir, "", error) : path_user_data(&root, error)) &&
                        claim_folder(identity, root.text, error) &&
                        path_join(&key, identity->folder.text, "identity.key", error) &&
                        keys_load_or_create(key.text, entropy, &identity->keys, error);
    if (!opened) {
        identity_close(identity);
    }
    return opened;
}

void identity_close(Identity *identity) {
    file_unlock(identity->lock);
    identity->lock = NULL;
}
