/* A race at one instant, ready to draw. Lengths are in world units. */
#pragma once

#include "common/model/room.h"
#include "common/sim/record.h"
#include "common/sim/run.h"

typedef struct {
    float x;
    float y;
    float tilt; /* degrees, nose up */
    BirdState state;
    Arc arc;
    float arc_age; /* ticks since its last flap, bump or crash */
    float arc_y;   /* where that happened: for a fallen bird, where it crashed */
} Pose;

typedef struct {
    uint32_t seat;
    bool own;
    double tick; /* on its own timeline, of the pose: for a rival, a little behind the room's clock */
    Pose pose;
    Run run;        /* at the last whole tick */
    bool guessed;   /* a rival that is drawn past its final input, as if it had pressed nothing since */
    float opacity;  /* below 1 where a rival's flight is not known */
    uint32_t place; /* as things stand, comparing like ticks; shared by birds that are level */
} BirdFrame;

enum {
    MAX_GHOSTS = 6,
    RIVAL_EVENTS = RUN_CRASHED | RUN_ENDED, /* all that is announced of a bird that is not the player's */
};

/* A replay that flies along. It has no seat and no place; `bird.own` marks the player's own. */
typedef struct {
    BirdFrame bird;
    const char *name; /* good until the next update */
    Record record;    /* what its run comes to */
} GhostFrame;

typedef struct {
    Tick closes_at; /* 0 unless a finish has set the race a time to close */
    uint32_t ghost_count;
    GhostFrame ghosts[MAX_GHOSTS];
    double tick;          /* the room's clock: negative during the countdown */
    const BirdFrame *own; /* NULL when only watching */
    uint32_t alive;       /* birds that are still in the race */
    uint32_t bird_count;
    BirdFrame birds[MAX_BIRDS]; /* by place, then by seat */
} RaceFrame;
