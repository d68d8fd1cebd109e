/* What the game remembers between launches: settings.ini, in the player's folder. */
#pragma once

#include "client/play/invite.h"
#include "common/base/file.h"

typedef struct {
    Profile profile; /* with no name until one is chosen */
    Endpoint server;
    Path path;
    bool writable; /* a file that could not be read is never replaced */
} Preferences;

/* Leaves usable defaults even when it fails. */
bool preferences_load(Preferences *preferences, const char *folder, Error *error);
bool preferences_save(const Preferences *preferences, Error *error);
