/* The panel of a mode that is won by eating every pellet: score, pellets left, time left and time spent. */
#pragma once

#include "client/race_view/scene/race_scene.h"

typedef enum {
    COUNTERS_SQUARE,
    COUNTERS_ROW,
    COUNTERS_SHORT_ROW, /* without the pellets */
} CountersShape;

/* Where the panel lies, given its top left corner. */
Area pellet_counters_area(Point corner, CountersShape shape);

/* For the bird that the camera is on. `limit` is the mode's. */
void pellet_counters_draw(const RaceScene *scene, Canvas *canvas, Point corner, CountersShape shape, Tick limit);
void pellet_counters_prewarm(Canvas *canvas);
