/* One line of the results: what the race did to the player's rating, or else their run's medal and the next. */
#pragma once

#include "client/screens/screen_context.h"
#include "client/userdata/userdata.h"

/* For a run that the server has ranked. */
void progress_strip_draw(const ScreenContext *context, const PlayState *play, const UserData *user, Area area,
                         Record record);
