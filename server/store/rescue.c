#include "server/store/rescue.h"

#include <string.h>

#include "server/store/sqlite/copies.h"

static Path with_suffix(const Path *path, const char *suffix) {
    Path longer;
    text_format(longer.text, sizeof longer.text, "%s%s", path->text, suffix);
    return longer;
}

static bool write_key(const Path *path, const char *key, Error *error) {
    return file_write(path->text, key, strlen(key), FILE_PRIVATE, error);
}

/* The copy is whole before the old log goes, and that must go first, or SQLite would play it into the copy. */
static bool replace_database(const Path *path, Database *open, Error *error) {
    Path target;
    if (!path_follow_links(&target, path->text, error)) {
        return false;
    }
    const Path copy = with_suffix(&target, ".rescuing");
    if (!copies_write(open, copy.text, NULL, NULL, NULL, error)) {
        return false;
    }
    for (size_t i = 1; i < DATABASE_FILES; i++) {
        file_remove(with_suffix(&target, DATABASE_SUFFIXES[i]).text);
    }
    return file_move(copy.text, target.text, error);
}

/* Under names that no earlier rescue has. */
static bool set_aside(const DataFolder *data, const char *key, Database *open, Path *copy, Error *error) {
    char suffix[32] = ".rescued";
    for (uint32_t number = 2; file_exists(with_suffix(&data->database, suffix).text); number++) {
        text_format(suffix, sizeof suffix, ".rescued%u", number);
    }
    *copy = with_suffix(&data->database, suffix);
    const Path key_copy = with_suffix(&data->key, suffix);
    return write_key(&key_copy, key, error) && copies_write(open, copy->text, NULL, NULL, NULL, error);
}

RescueOutcome rescue_folder(FolderClaim *claim, const char *key, Connections *connections, Path *aside, Error *error) {
    const DataFolder *data = &claim->data;
    const bool claimed = folder_claim_take(claim, error);
    const uint64_t inode = file_stamp(data->database.text).inode;
    if (!claimed || (inode != 0 && inode != connections->inodes[0])) {
        return set_aside(data, key, connections->writing, aside, error) ? RESCUE_SET_ASIDE : RESCUE_FAILED;
    }
    /* The key goes first: a server that found the database without it would take a new one. */
    if (file_stamp(data->key.text).size == 0 && !write_key(&data->key, key, error)) {
        return RESCUE_FAILED;
    }
    if (connections->overwritten) {
        return RESCUE_TOO_LATE;
    }
    return connections_are_in_place(connections) || replace_database(&data->database, connections->writing, error)
               ? RESCUE_IN_PLACE
               : RESCUE_FAILED;
}
