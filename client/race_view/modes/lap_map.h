/* Feast's map of the lap ahead, from the followed bird round to the same place, and the arrow that leads to the last
 * pellets. */
#pragma once

#include "client/race_view/scene/race_scene.h"

void lap_map_draw(const RaceScene *scene, Canvas *canvas, const Run *run, Area area);

/* In the world's view: at its edge, as high as the next pellet, while that is out of sight. */
void lap_map_draw_arrow(const RaceScene *scene, Canvas *canvas, const Run *run);

void lap_map_prewarm(Canvas *canvas);
void lap_map_prewarm_arrow(Canvas *canvas);
