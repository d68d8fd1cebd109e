/* A rating as players are shown it: a named tier, and how far it is to the next. */
#pragma once

#include <stdint.h>

enum {
    /* A first race can move a rating by hundreds of points, so until this many a player is an Egg, which only gains. */
    PLACEMENT_RACES = 3,
    TIER_EGG = 0,
};

typedef struct {
    uint32_t points;
    uint32_t races; /* that it rests on */
} ShownRating;

typedef struct {
    uint32_t level; /* from TIER_EGG up */
    const char *name;
    uint32_t colour;  /* of its badge: one of a bird's */
    uint32_t percent; /* of the way to the next; 100 in the highest */
    char goal[40];    /* as "120 to Robin" */
} Tier;

Tier tier_of(ShownRating rating);
