/* The world on the stage: scenery, pipes and ground, seen by a camera that follows a bird. */
#pragma once

#include "client/gfx/sprite.h"
#include "common/sim/course.h"

enum {
    WORLD_GROUND_Y = 640, /* on the stage */
    WORLD_FOLLOW_X = 380, /* where the followed bird is */
    WORLD_MAX_SHAKE = 10,
};

typedef enum {
    HOUR_DAY,
    HOUR_DUSK,
    HOUR_NIGHT,
    HOUR_COUNT,
} Hour;

typedef struct {
    double x;     /* the world x that is followed, in world units */
    float ground; /* in world units */
    float unit;   /* the stage's length for a world unit */
    Hour hour;
    Point shake; /* on the stage, and WORLD_MAX_SHAKE at most */
} Camera;

Hour world_hour(uint64_t seed);

Camera camera_at(const Rules *rules, double x);
Point camera_point(const Camera *camera, double x, float y);

/* In this order, with birds wherever they belong. */
void world_draw_scenery(Canvas *canvas, const Camera *camera);
void world_draw_course(Canvas *canvas, const Camera *camera, const Course *course, int32_t pipe_count); /* 0: no end */
void world_draw_ground(Canvas *canvas, const Camera *camera);
