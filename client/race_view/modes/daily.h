/* Daily's display: the date, and the ghosts with the scores to beat. */
#pragma once

#include "client/race_view/scene/race_scene.h"

extern const ModeDrawing DAILY_DRAWING;
