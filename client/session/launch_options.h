/* What the game was started with. */
#pragma once

#include "client/play/connection/invite.h"
#include "client/play/play.h"
#include "client/session/browser.h"

typedef enum {
    START_MENU,
    START_QUICK,
    START_CREATE,
    START_JOIN,
    START_CHALLENGE,
} GameStart;

typedef struct {
    const char *data_dir; /* NULL: the user's own */
    bool has_server;      /* otherwise the remembered one, if any */
    Endpoint server;
    Endpoint default_server; /* the build's, for a player who has chosen none; it may have no host */
    const char *name;        /* NULL: the remembered one, or a made-up one */
    const char *password;    /* the server's; NULL: ask if it needs one */
    GameStart start;
    RoomCode code;         /* for START_JOIN */
    uint64_t challenge;    /* for START_CHALLENGE: a run */
    bool watch;            /* that run, first */
    RoomSettings settings; /* MODE_COUNT and RULES_COUNT stand for those that were last chosen */
    bool autopilot;        /* flies, readies and asks for rematches by itself */
    uint32_t skill;
    uint32_t races;            /* quit after this many; 0: never */
    const NamedReplay *replay; /* to watch first, or NULL */
    const Browser *browser;    /* NULL on the desktop */
} LaunchOptions;
