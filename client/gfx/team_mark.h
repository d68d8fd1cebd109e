/* A team's mark: its initial on its colour, so that colour is never the only cue. */
#pragma once

#include "client/gfx/canvas.h"

enum {
    TEAM_MARK_SIZE = 20,
};

/* Draws nothing for team 0. */
void team_mark_draw(Canvas *canvas, uint32_t team, Point centre);
