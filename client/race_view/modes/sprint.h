/* Sprint's picture: rings, the finish line, the rush of speed, and a display of progress, time and boost. */
#pragma once

#include "client/race_view/scene/race_scene.h"

extern const ModeDrawing SPRINT_DRAWING;
