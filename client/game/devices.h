/* Ties the game to the machine: its settings to the speakers, the keys and the screen, and its frames to the window. */
#pragma once

#include "client/screens/scene.h"

/* Once the preferences are loaded. */
void devices_open(Game *game);
void devices_close(Game *game);

/* Starts a frame: takes input, and follows any change in the settings. */
void devices_poll(Game *game);

/* Shows the frame that has been drawn. */
void devices_present(Game *game);

/* Says why the game cannot start, until any key, for those who have no terminal to read it in. */
void devices_show_failure(Game *game, const char *reason);
