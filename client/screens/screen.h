/* A screen is one file that fills in a Screen. The navigator says which is on show. */
#pragma once

#include "client/screens/browsing.h"
#include "client/session/session_events.h"
#include "client/ui/ui_draw.h"

typedef struct Backdrop Backdrop;

typedef struct {
    Canvas *canvas;
    const Layout *layout; /* the canvas's; it may change between any two frames */
    Ui *ui;
    Announcer *announcer;
    Navigator *navigator;
    Notice *notice;
    UserData *user;
    Session *session;
    Plays *plays;
    RoomMemory *room;
    Browsing *browsing;
    Backdrop *backdrop;
    const LaunchOptions *options;

    int64_t unix_seconds;
    Micros now;
    Micros frame_time;
    Micros age; /* of this screen */
    bool reduced_motion;
    bool net_stats_shown;
} ScreenContext;

/* `state` is `state_size` zeroed bytes that last from enter to leave, either of which may be NULL. */
typedef struct {
    const char *name;
    size_t state_size;
    void (*enter)(ScreenContext *context, void *state);
    /* Each event of the Play on show, from the one that brought the screen up. May be NULL. */
    void (*event)(ScreenContext *context, void *state, const PlayEvent *event);
    void (*update)(ScreenContext *context, void *state);
    void (*draw)(ScreenContext *context, void *state);     /* widgets and notices go on top afterwards */
    void (*decorate)(ScreenContext *context, void *state); /* draws on top of the widgets; may be NULL */
    void (*leave)(ScreenContext *context, void *state);
} Screen;

#define DECLARE_SCREEN(name, traits) extern const Screen name##_SCREEN;
SCREENS(DECLARE_SCREEN)
