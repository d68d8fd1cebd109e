/* All of a maze that stands still: the lawn, the paths, the pen and the hedges. */
#pragma once

#include "client/race_view/scene/race_scene.h"

void maze_garden_draw(const RaceScene *scene, Canvas *canvas);
