/* A few name tags, each edged in its bird's colour. None lies on the course ahead of the followed bird, or on that bird
 * and its "you": a tag hangs under a bird that is level or behind, and lies along the ground under one that is ahead.
 */
#pragma once

#include "client/race_view/hud/close_calls.h"

enum {
    MAX_NAME_TAGS = 4,
};

/* In the window's layout. */
typedef struct {
    uint32_t seat;
    Area area; /* the most that it covers */
    Point bird;
    float eased_y; /* its bird's, without the bobbing */
    bool ahead;
} NameTag;

typedef struct {
    uint32_t count;
    NameTag items[MAX_NAME_TAGS]; /* the oldest first */
} NameTags;

void name_tags_update(NameTags *shown, const RaceScene *scene, double seconds);
void name_tags_draw(const NameTags *shown, const RaceScene *scene, const CloseCalls *calls, Canvas *canvas);
void name_tags_prewarm(const RaceScene *scene, Canvas *canvas);
