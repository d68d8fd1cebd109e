/* Feast's picture: pellets, spooks and the counters. Pellets and spooks are those of the bird that the camera is on.
 * The counters stand behind the bird, where they can hide no spook. */
#pragma once

#include "client/race_view/scene/race_scene.h"

extern const ModeDrawing FEAST_DRAWING;
