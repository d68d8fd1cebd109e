/* The birds of a maze, on foot: small see-through rivals and ghosts, and over them the bird that the camera is on. */
#pragma once

#include "client/race_view/scene/race_scene.h"

/* As the clips name it. */
const char *maze_direction(Press heading);

void maze_birds_draw_others(const RaceScene *scene, Canvas *canvas);
void maze_birds_draw_followed(const RaceScene *scene, Canvas *canvas);
void maze_birds_prewarm(const RaceScene *scene, Canvas *canvas);
