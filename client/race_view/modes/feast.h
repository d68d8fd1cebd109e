/* Feast's picture: pellets, spooks and the counters. Pellets and spooks belong to one run, so they are drawn only while
 * the camera is on the bird whose run is known. The counters stand behind the bird, where they can hide no spook. */
#pragma once

#include "client/race_view/scene/race_scene.h"

extern const ModeDrawing FEAST_DRAWING;
