/* Why the Play on show is not getting through, for the screens that wait on it. */
#pragma once

#include "client/session/session.h"

/* With words that the player must see, or act on. */
bool server_turned_away(const PlayState *play);

/* The connection has failed, or has not come about in SERVER_PATIENCE. */
bool server_is_silent(const Plays *plays, Micros now);
