#include "client/userdata/userdata.h"

#include <stdlib.h>
#include <string.h>

#include "client/userdata/known_servers.h"
#include "client/userdata/typed_path.h"
#include "common/base/memory.h"
#include "common/base/os/clock.h"

typedef struct {
    Path folder;
    Endpoint server;
    PublicKey key;
} ServerWrite;

typedef struct {
    Path folder;
    bool automatic;
    size_t size;
    uint8_t bytes[REPLAY_MAX_SIZE];
} ReplayWrite;

typedef struct {
    Path path;
    size_t size;
    uint8_t bytes[];
} DataExportWrite;

static bool write_data_export(const void *data, Error *error) {
    const DataExportWrite *write = data;
    return file_write(write->path.text, write->bytes, write->size, FILE_PRIVATE, error);
}

static bool write_preferences(const void *preferences, Error *error) {
    return preferences_save(preferences, error);
}

static bool write_bests(const void *bests, Error *error) {
    return bests_save(bests, error);
}

static bool write_awards(const void *awards, Error *error) {
    return kept_awards_save(awards, error);
}

static bool write_last_room(const void *room, Error *error) {
    return last_room_save(room, error);
}

static bool write_server(const void *data, Error *error) {
    const ServerWrite *write = data;
    return known_servers_remember(write->folder.text, &write->server, &write->key, error);
}

static bool write_replay(const void *data, Error *error) {
    const ReplayWrite *write = data;
    return replay_file_keep(write->folder.text, (Bytes){write->bytes, write->size}, write->automatic, error);
}

static bool write_export(const void *data, Error *error) {
    const UserData *user = data;
    return user->exported || identity_export(&user->identity, user->export_path.text, error);
}

static bool write_import(const void *data, Error *error) {
    const UserData *user = data;
    return identity_replace(&user->identity, &user->offered, error);
}

PlayerId userdata_player(const UserData *user) {
    return key_player_id(&user->identity.keys.public_key);
}

static void find_export(UserData *user) {
    char name[32];
    KeyPair keys;
    Error ignored;
    text_format(name, sizeof name, "flaprace-%s.key", player_tag(userdata_player(user)).text + 1);
    user->exported = path_join(&user->export_path, user->identity.folder.text, name, &ignored) &&
                     keys_load(user->export_path.text, &keys, &ignored) &&
                     key_equal(&keys.public_key, &user->identity.keys.public_key);
}

bool userdata_open(UserData *user, const UserDataDef *def, Entropy *entropy, Error *error) {
    *user = (UserData){.autopilot = def->autopilot};
    if (!identity_open(&user->identity, def->data_dir, entropy, error)) {
        return false;
    }
    const bool has_bests = bests_load(&user->bests, user->identity.folder.text, error);
    if (!preferences_load(&user->preferences, user->identity.folder.text, error) || !has_bests) {
        user->unreadable = *error;
    }
    if (!kept_awards_load(&user->awards, user->identity.folder.text, error)) {
        user->unreadable = *error;
    }
    last_room_load(&user->last_room, user->identity.folder.text);
    find_export(user);
    user->writes = write_queue_create(def->threadless);
    return true;
}

void userdata_close(UserData *user) {
    write_queue_destroy(user->writes);
    identity_close(&user->identity);
}

bool userdata_next_event(UserData *user, UserDataEvent *event) {
    for (WriteOutcome outcome; write_queue_next_outcome(user->writes, &outcome);) {
        if (!outcome.done) {
            *event = (UserDataEvent){USERDATA_FAILED, outcome.error};
            return true;
        }
        if (outcome.write == write_data_export) {
            event->kind = USERDATA_DATA_EXPORTED;
            user->data_exported = true;
            return true;
        }
        if (outcome.write == write_export || outcome.write == write_import) {
            event->kind = outcome.write == write_export ? USERDATA_EXPORTED : USERDATA_IMPORTED;
            user->identity.keys = event->kind == USERDATA_IMPORTED ? user->offered : user->identity.keys;
            find_export(user);
            return true;
        }
    }
    return false;
}

void userdata_save_preferences(UserData *user) {
    if (!user->autopilot) {
        write_queue_add(user->writes, write_preferences, &user->preferences, sizeof user->preferences);
    }
}

void userdata_save_last_room(UserData *user) {
    write_queue_add(user->writes, write_last_room, &user->last_room, sizeof user->last_room);
}

void userdata_offer_best(UserData *user, ModeId mode, RulesId rules, Record record) {
    if (bests_offer(&user->bests, mode, rules, record)) {
        write_queue_add(user->writes, write_bests, &user->bests, sizeof user->bests);
    }
}

void userdata_offer_awards(UserData *user, const Awards *awards, int64_t unix_seconds) {
    if (kept_awards_add(&user->awards, *awards, unix_seconds / SECONDS_PER_DAY)) {
        write_queue_add(user->writes, write_awards, &user->awards, sizeof user->awards);
    }
}

bool userdata_find_trust(const UserData *user, const Endpoint *server, KeyTrust *trust, Error *error) {
    bool known = false;
    const bool read = known_servers_find(user->identity.folder.text, server, &known, &trust->key, error);
    trust->kind = known ? TRUST_THIS_KEY : TRUST_FIRST_KEY;
    return read;
}

void userdata_hear(UserData *user, const PlayState *play, const PlayEvent *event) {
    if (event->kind == PLAY_EVENT_SERVER_KEY) {
        const ServerWrite write = {user->identity.folder, play->server, play->server_key};
        write_queue_add(user->writes, write_server, &write, sizeof write);
    } else if (event->kind == PLAY_EVENT_FLOWN && play->room.challenge == 0) {
        ReplayWrite write = {.folder = user->identity.folder, .automatic = user->autopilot, .size = play->flown.size};
        memcpy(write.bytes, play->flown.data, write.size);
        write_queue_add(user->writes, write_replay, &write, sizeof write);
    }
}

bool userdata_load_replay(const UserData *user, ModeId mode, RulesId rules, KeptReplay kind, Replay *replay,
                          Error *error) {
    Path path;
    error->text[0] = '\0';
    return replay_file_path(&path, user->identity.folder.text, mode, rules, kind, error) && file_exists(path.text) &&
           replay_file_load(path.text, replay, error);
}

void userdata_export_identity(UserData *user) {
    find_export(user);
    write_queue_add(user->writes, write_export, user, sizeof *user);
}

void userdata_save_data_export(UserData *user, Bytes file, int64_t unix_seconds) {
    char name[64];
    text_format(name, sizeof name, "flaprace-data-%s.json", clock_format_utc(unix_seconds).text);
    for (char *colon = strchr(name, ':'); colon != NULL; colon = strchr(colon, ':')) {
        *colon = '-'; /* Windows allows none in a name */
    }
    DataExportWrite *write = memory_new(sizeof *write + file.size, 1);
    /* If it is too long, the write says so. */
    path_join(&write->path, user->identity.folder.text, name, &(Error){""});
    write->size = file.size;
    memcpy(write->bytes, file.data, file.size);
    user->data_export_path = write->path;
    user->data_exported = false;
    write_queue_add(user->writes, write_data_export, write, sizeof *write + file.size);
    free(write);
}

static bool read_key(const char *typed, KeyPair *keys, Error *error) {
    if (strstr(typed, KEY_FILE_LABEL) != NULL) {
        return keys_parse(typed, keys) || FAIL(error, "That is not a whole key. Copy it again, and nothing else.");
    }
    Path path;
    return typed_path_read(typed, getenv("HOME"), &path, error) && keys_load(path.text, keys, error);
}

bool userdata_offer_identity(UserData *user, const char *typed, Error *error) {
    return read_key(typed, &user->offered, error) &&
           (!key_equal(&user->offered.public_key, &user->identity.keys.public_key) ||
            FAIL(error, "That is who you are already."));
}

void userdata_import_identity(UserData *user) {
    write_queue_add(user->writes, write_import, user, sizeof *user);
}
