/* A walk through every screen. */
#pragma once

#include "tests/desk/desk.h"

/* From the logo to Quit, as the player "A" on the server at `address`: by the keyboard alone, or with `by_clicks` by
 * the mouse alone. */
void walk_through_every_screen(Desk *desk, const char *address);

/* Once the game has gone. */
void walk_expect_saved(const Desk *desk);
