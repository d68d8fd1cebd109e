#include "client/userdata/identity.h"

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
        identity->copy = copy;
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

bool identity_export(const Identity *identity, const char *path, Error *error) {
    return file_exists(path) ? FAIL(error, "%s exists already. Name a new file.", path)
                             : keys_save(path, &identity->keys, error);
}

bool identity_replace(const Identity *identity, const KeyPair *keys, Error *error) {
    char name[32];
    text_format(name, sizeof name, "identity-%s.key", player_tag(key_player_id(&identity->keys.public_key)).text + 1);
    Path old;
    Path current;
    return path_join(&old, identity->folder.text, name, error) &&
           path_join(&current, identity->folder.text, "identity.key", error) &&
           (key_equal(&keys->public_key, &identity->keys.public_key) || keys_save(old.text, &identity->keys, error)) &&
           keys_save(current.text, keys, error);
}

bool identity_import(Identity *identity, const char *path, Error *error) {
    KeyPair keys;
    if (!keys_load(path, &keys, error) || !identity_replace(identity, &keys, error)) {
        return false;
    }
    identity->keys = keys;
    return true;
}
