/* The trails that birds leave in flight. They are drawn before the pipes, so they never hide one, and only a few birds
 * have theirs shown, so a crowd costs no more than a handful. */
#pragma once

#include "client/race_view/scene/race_scene.h"

enum {
    TRAILED_BIRDS = 8, /* the followed one, and the best placed of the rest that are in sight */
    TRAIL_LENGTH = 7,
};

typedef struct {
    ArtId art;
    bool followed;
    float x; /* in world units */
    float y;
} TrailMark;

/* A mark from each of those birds. */
typedef struct {
    uint32_t count;
    TrailMark marks[TRAILED_BIRDS];
} TrailStep;

/* Zeroed, there are none. */
typedef struct {
    double next_at;
    TrailStep steps[TRAIL_LENGTH]; /* the newest first */
} Trails;

/* With reduced motion, no bird leaves one. */
void trails_update(Trails *trails, const RaceScene *scene);
void trails_draw(const Trails *trails, const RaceScene *scene, Canvas *canvas);
void trails_prewarm(Canvas *canvas);
