/* What the game remembers between launches: settings.ini, in the player's folder. */
#pragma once

#include "client/input/input.h"
#include "common/base/os/address.h"
#include "common/base/os/file.h"
#include "common/model/room.h"
#include "common/sim/autopilot.h"

/* What the menu offers until the player chooses: in it, a crash does not end a newcomer's race. */
#define FIRST_MODE MODE_SPRINT

enum {
    MAX_RECENT_SERVERS = 6,
};

typedef struct {
    size_t count;
    Endpoint items[MAX_RECENT_SERVERS]; /* newest first */
} RecentServers;

/* A new setting is a field here, a row in preferences.c and a line in docs/settings.md. */
typedef struct {
    Avatar avatar; /* with no name until one is chosen; its look holds the colour and the hat */
    bool has_flown;
    uint8_t races_flown; /* counted only until the menu suggests Wild */
    ModeId mode;
    RulesId rules;
    BotLevel solo_bots;
    uint32_t sound_volume; /* these three run from 0 to 100 */
    uint32_t music_volume;
    uint32_t rival_opacity;
    bool reduced_motion;
    bool mute_emotes;
    bool full_screen;
    Bindings bindings;
    bool ask_router; /* for a port, when hosting */
    Endpoint server; /* with no host until one is chosen */
    RecentServers recent_servers;

    Path path;
    bool writable; /* a file that could not be read is never replaced */
} Preferences;

/* Even when it fails, it leaves every setting that it could read, and defaults for the rest. */
bool preferences_load(Preferences *preferences, const char *folder, Error *error);
bool preferences_save(const Preferences *preferences, Error *error);

/* Puts a server at the head of the recent ones. */
void preferences_note_server(Preferences *preferences, const Endpoint *server);
