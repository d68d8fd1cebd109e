/* The menu's card that says who is online. */
#pragma once

#include "client/screens/screen_context.h"
#include "client/session/session.h"

/* Asks the server now and then. `next_ask` starts at 0. */
void online_update(const ScreenContext *context, const Session *session, Micros *next_ask);

/* Draws nothing unless a server has answered, or the game is hosting. */
void online_draw(Canvas *canvas, const Session *session, Area area);
