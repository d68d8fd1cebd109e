/* All of a player's files: key, settings, bests, awards, replays and known servers. Writes happen in the background. */
#pragma once

#include "client/play/play.h"
#include "client/userdata/bests.h"
#include "client/userdata/identity.h"
#include "client/userdata/kept_awards.h"
#include "client/userdata/last_room.h"
#include "client/userdata/preferences.h"
#include "client/userdata/replay_file.h"
#include "client/userdata/write_queue.h"

typedef struct {
    const char *data_dir; /* NULL: the user's own */
    bool autopilot;       /* whose settings are not the player's, and whose runs are no bests */
    bool threadless;
} UserDataDef;

typedef struct {
    Identity identity;
    Preferences preferences;
    Bests bests;
    LastRoom last_room;
    KeptAwards awards;
    Error unreadable; /* settings, bests or awards that could not be read; empty if all could */
    bool autopilot;
    KeyPair offered; /* the key that an import would take */
    Path export_path;
    bool exported;
    Path data_export_path; /* of the latest export from a server */
    bool data_exported;
    WriteQueue *writes;
} UserData;

typedef struct {
    enum {
        USERDATA_FAILED,
        USERDATA_EXPORTED,
        USERDATA_DATA_EXPORTED,
        USERDATA_IMPORTED, /* `identity` is now another player's */
    } kind;
    Error error;
} UserDataEvent;

bool userdata_open(UserData *user, const UserDataDef *def, Entropy *entropy, Error *error);

/* Waits for the writes. */
void userdata_close(UserData *user);

/* What has come of the writes so far. */
bool userdata_next_event(UserData *user, UserDataEvent *event);

PlayerId userdata_player(const UserData *user);

void userdata_save_preferences(UserData *user);
void userdata_save_last_room(UserData *user);

/* Keeps the record if it is a best. */
void userdata_offer_best(UserData *user, ModeId mode, RulesId rules, Record record);

/* Keeps whichever of them are new. */
void userdata_offer_awards(UserData *user, const Awards *awards, int64_t unix_seconds);

/* The key that this server had before, if it has been met. */
bool userdata_find_trust(const UserData *user, const Endpoint *server, KeyTrust *trust, Error *error);

/* For each event of each Play: keeps replays and servers' keys. */
void userdata_hear(UserData *user, const PlayState *play, const PlayEvent *event);

/* False, with no words, if there is no such replay. */
bool userdata_load_replay(const UserData *user, ModeId mode, RulesId rules, KeptReplay kind, Replay *replay,
                          Error *error);

/* Writes the secret key to `export_path`. */
void userdata_export_identity(UserData *user);

/* Writes what a server has exported to a new `data_export_path`. */
void userdata_save_data_export(UserData *user, Bytes file, int64_t unix_seconds);

/* Reads a key into `offered`, from its text or from the path of its file, as they were typed. */
bool userdata_offer_identity(UserData *user, const char *typed, Error *error);
void userdata_import_identity(UserData *user);
