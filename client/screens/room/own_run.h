/* The player's part of the results: their score, their best, their rank, and whether the run was saved. */
#pragma once

#include "client/screens/screen.h"

/* By the player's best over every server and solo play, which this one's receipt cannot know. */
bool own_run_is_new_best(const ScreenContext *context, const Standing *own);

/* `own` has no place if the player only watched. */
void own_run_draw(ScreenContext *context, const Standing *own, Area figures, Area fate);
