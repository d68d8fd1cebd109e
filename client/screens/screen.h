/* A screen is one file that fills in a Screen. The navigator says which is on show. */
#pragma once

#include "client/screens/backdrop.h"
#include "client/screens/browsing.h"
#include "client/session/session_events.h"

/* What lasts as long as the game. A screen sees it only as it is entered, and keeps in its state the parts that it
 * needs: no more of each than it uses, and const where it only reads. */
typedef struct {
    const LaunchOptions *options;
    UserData *user;
    Session *session;
    Plays *plays;
    RoomMemory *room;
    Browsing *browsing;
    Announcer *announcer;
    Backdrop *backdrop;
    bool *net_stats_shown; /* from one race to the next */

    /* These need not be kept, since each frame's ScreenContext has them too. */
    const Layout *layout;
    Ui *ui;
    Navigator *navigator;
    Notice *notice;
} GameParts;

/* `state` is `state_size` zeroed bytes that last from enter to leave. */
typedef struct {
    const char *name;
    size_t state_size;
    void (*enter)(const GameParts *parts, void *state);
    /* Each event of the Play on show, from the one that brought the screen up. May be NULL. */
    void (*event)(const ScreenContext *context, void *state, const PlayEvent *event);
    void (*update)(const ScreenContext *context, void *state);
    /* Over the backdrop, unless it shows a race. Widgets and notices go on top afterwards. */
    void (*draw)(const ScreenContext *context, void *state);
    void (*decorate)(const ScreenContext *context, void *state); /* draws on top of the widgets; may be NULL */
    void (*leave)(void *state);                                  /* may be NULL */
} Screen;

#define DECLARE_SCREEN(name, traits) extern const Screen name##_SCREEN;
SCREENS(DECLARE_SCREEN)
