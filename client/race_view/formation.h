/* Where every bird flies at one speed, rivals would all be drawn under the player's. So those with name tags are shown
 * each a little further in the past, and string out behind. Each is still where it really flew, so it clears what it
 * cleared. One that has crashed hurries to its fall. */
#pragma once

#include "client/race_view/hud/name_tags.h"

enum {
    FORMATION_HISTORY = 192, /* ticks: more than the slowest bird takes to fly the length of the line */
};

typedef struct {
    Pose pose;
    float opacity;
} PastPose;

typedef struct {
    uint32_t seat;
    double lag;        /* in ticks */
    double first_tick; /* from which it has a history */
    double last_tick;
    PastPose last;
    PastPose history[FORMATION_HISTORY]; /* at each whole tick, in a ring */
} Follower;

/* Zeroed, it is empty. */
typedef struct {
    uint32_t count;
    Follower followers[MAX_NAME_TAGS]; /* from the front */
    RaceFrame frame;
} Formation;

/* Returns the frame with its followers moved back. `scene` and `tags` are as of the last update. */
const RaceFrame *formation_update(Formation *formation, const RaceFrame *frame, const RaceScene *scene,
                                  const NameTags *tags, double seconds);
