/* Scenes, and the game that they share. A screen is one file that fills in a Scene; scenes switch between frames. */
#pragma once

#include "client/play/identity.h"
#include "client/play/play.h"
#include "client/scenes/bests.h"
#include "client/scenes/game.h"
#include "client/scenes/preferences.h"
#include "client/view/announcer.h"
#include "client/view/bird_art.h"
#include "client/view/sound.h"
#include "client/view/ui_draw.h"
#include "client/view/window.h"
#include "client/view/world.h"

typedef struct Game Game;

/* `state` is `state_size` zeroed bytes that last from enter to leave, either of which may be NULL. */
typedef struct {
    const char *name;
    size_t state_size;
    bool online; /* it needs `play`, and gives way when the connection fails */
    void (*enter)(Game *game, void *state);
    /* Each event of the Play on show, from the one that brought the scene up. May be NULL. */
    void (*event)(Game *game, void *state, const PlayEvent *event);
    void (*update)(Game *game, void *state);
    void (*draw)(Game *game, void *state); /* widgets and notices go on top afterwards */
    void (*leave)(Game *game, void *state);
} Scene;

extern const Scene NAME_SCENE, JOIN_SCENE, SERVER_SCENE, MENU_SCENE, CONNECT_SCENE, LOBBY_SCENE, RACE_SCENE,
    RESULTS_SCENE, LEADERBOARD_SCENE, SETTINGS_SCENE;

struct Game {
    GameDef def; /* its start, code and settings follow what the player last asked for */
    GameWindow window;
    Canvas *canvas;
    Ui ui;
    Announcer announcer;
    Sound *sound;
    Identity identity;
    Entropy entropy;
    Network network;
    Preferences preferences;
    Endpoint server;
    Play *play; /* NULL until it is needed */
    const PlayState *state;
    uint32_t races_finished;
    Bests bests;

    const Scene *scene;
    const Scene *next;
    void *scene_state;
    Micros now;
    Micros frame_time;
    Micros scene_age;
    double scroll; /* how far the backdrop has flown, in world units */
    Error notice;
    Micros notice_until;
    bool net_stats_shown; /* in races */
    bool quit;
};

void game_notify(Game *game, const char *text);

/* Saves the preferences, and tells the server of the profile. */
void game_remember(Game *game);

/* Connects if need be, and asks for a room; or, with START_MENU, shows the leaderboard. */
void game_start(Game *game, GameStart start);
void game_disconnect(Game *game);
void game_leave_room(Game *game);
void game_hear(Game *game, const PlayEvent *event);

/* The race on show, whether it is online or solo. A scene flaps for itself, and only a solo race can pause. */
void game_flap(Game *game, Micros when);
bool game_is_solo(const Game *game);
void game_set_paused(Game *game, bool paused);

/* Goes on to another race like this one: at once, or by way of the lobby in a room of friends. */
void game_race_again(Game *game);

/* A seat in a room of friends is kept meanwhile, and its next countdown calls the player back. */
void game_practise(Game *game);

/* For this race's mode and rules, or NO_RECORD. */
Record game_personal_best(const Game *game);

/* Whether the player pressed Back, or the button that means it. */
bool game_back(Game *game, WidgetId id, Area area, const char *text);

void game_draw_backdrop(Game *game);

/* A small bird and a name, as lists show a player. Returns the x at which the name ends. */
float game_draw_player(Game *game, Point left, const Profile *profile, bool bot, float max_width);

/* Two choices side by side, the first in `area`, with the ids `id` and the next. True if either changed. */
bool game_choose_settings(Game *game, WidgetId id, Area area, RoomSettings *settings);
