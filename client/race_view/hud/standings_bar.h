/* The live standings: a tally of who is left, and a chip for each of the leading birds and the player's. */
#pragma once

#include "client/race_view/hud/close_calls.h"

void standings_bar_draw(const RaceScene *scene, const CloseCalls *calls, Canvas *canvas);
void standings_bar_prewarm(Canvas *canvas);
