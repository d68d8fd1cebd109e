/* The whole game, for a program that has a window and a loop. It reads no clock and opens no network of its own. */
#pragma once

#include "client/hosting/api/host.h"
#include "client/input/window.h"
#include "client/screens/screen.h"
#include "client/session/launch_options.h"

typedef struct Game Game;

typedef struct {
    LaunchOptions options;
    GameWindow *window;
    Network *network;
    Host *host; /* NULL if this build cannot host */
    Entropy entropy;
    bool threadless; /* files are written, and solo runs stored, inside the frame */
} GameDef;

Game *game_create(const GameDef *def, Micros now, Error *error);
void game_destroy(Game *game);

/* For a program that shows a part of the game in its own way. It lasts as long as the game. */
const GameParts *game_parts(const Game *game);

/* Takes input, moves everything on to `now`, and draws. False once the player has quit. */
bool game_frame(Game *game, Micros now, int64_t unix_seconds);
