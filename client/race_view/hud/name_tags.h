/* A few name tags, which trail the birds in a stack. */
#pragma once

#include "client/race_view/scene/race_scene.h"

enum {
    MAX_NAME_TAGS = 4,
    FIRST_GHOST_SEAT = NO_SEAT + 1, /* ghosts have no seats, so their tags are numbered from here */
};

typedef struct {
    uint32_t seat;
    Point at;   /* the middle of its right end, in the window's layout */
    Point bird; /* where its bird is */
    float wanted_y;
} NameTag;

typedef struct {
    uint32_t count;
    NameTag items[MAX_NAME_TAGS]; /* from the top down */
} NameTags;

void name_tags_update(NameTags *shown, const RaceScene *scene, double seconds);
void name_tags_draw(const NameTags *shown, const RaceScene *scene, Canvas *canvas);
void name_tags_prewarm(const RaceScene *scene, Canvas *canvas);
