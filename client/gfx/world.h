/* The world: scenery and ground, seen by a camera that follows a bird. It is drawn in a layout of its own, the
 * view, whose coordinates are the same in every window. The window's shape decides only how much of them it shows. */
#pragma once

#include "client/gfx/sprite.h"
#include "common/sim/course.h"

enum {
    WORLD_GROUND_Y = 640, /* in the view, where the top that a bird can reach is 0 */
    WORLD_FOLLOW_X = 380, /* where the followed bird is */
    WORLD_MAX_SHAKE = 10,
};

typedef enum {
    SCENERY_DAY,
    SCENERY_DUSK,
    SCENERY_NIGHT,
    HOUR_COUNT, /* those three are one place, at different hours */
    SCENERY_MEADOW = HOUR_COUNT,
    SCENERY_CAVE,
    SCENERY_SNOW,
    SCENERY_COUNT,
} Scenery;

enum {
    SCENERY_CYCLE = 4,
};

typedef struct {
    double x;                         /* the world x that is followed, in world units */
    float ground;                     /* in world units */
    float unit;                       /* the view's length for a world unit */
    double tick;                      /* that moving pipes are shown at */
    Scenery sceneries[SCENERY_CYCLE]; /* in turn along the course */
    Point shake;                      /* in the view, and WORLD_MAX_SHAKE at most */
} Camera;

Scenery world_hour(uint64_t seed);

/* By the seed: its hour for a plain course, and a journey for one of set pieces. */
void camera_choose_scenery(Camera *camera, const Course *course);

/* It shows the course's whole height, and from six world units ahead to as many as a 16:9 window does. A wider window
 * shows more behind, and a taller one more sky and soil. Give it to the canvas before drawing any of the world. */
Layout world_view(const Layout *screen);

Camera camera_at(const Rules *rules, double x);
Point camera_point(const Camera *camera, double x, float y);

/* The world x at the left edge of the view. */
double camera_left(const Camera *camera, const Canvas *canvas);

/* In this order, with pipes.h and the birds between the two. */
void world_draw_scenery(Canvas *canvas, const Camera *camera);
void world_draw_ground(Canvas *canvas, const Camera *camera);

/* Along a top that crashes. */
void world_draw_thorns(Canvas *canvas, const Camera *camera);

const Light *world_course_light(const Camera *camera);

/* Every scenery that the camera will pass. */
void world_prewarm(Canvas *canvas, const Camera *camera);

/* Scenery and ground alone, with the ground at the foot of the window: what is behind a menu. */
void world_draw_backdrop(Canvas *canvas, const Camera *camera);
