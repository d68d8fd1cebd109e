/* Maze's picture, from above. Pellets and spooks are those of the bird that the camera is on. */
#pragma once

#include "client/race_view/scene/race_scene.h"

extern const ModeDrawing MAZE_DRAWING;
