/* A bird's motion, with no knowledge of pipes. Its path is a chain of arcs. */
#pragma once

#include "common/sim/rules.h"

typedef enum {
    BIRD_IDLE, /* gliding level until its first flap */
    BIRD_FLYING,
    BIRD_CRASHED, /* falling, and deaf to input */
    BIRD_DOWN,
} BirdState;

/* These numbers are in run_hash(). */
typedef enum {
    ARC_GLIDE = 0,
    ARC_FLAP = 1,
    ARC_BUMP = 2, /* a drop from rest, after touching the top */
    ARC_FALL = 3, /* the same, after a crash */
} Arc;

enum {
    MAX_GLIDE_TICKS = TICKS_PER_SECOND, /* after this the bird is given a flap */
};

typedef struct {
    BirdState state;
    Length x;
    Length y;
    Speed speed_x;
    Speed speed_y;
    Degrees tilt;
    Arc arc;
    Length arc_y; /* where the arc began: for a fallen bird, where it crashed */
    Tick arc_age;
} Bird;

/* A bird gliding at the rules' forward speed. */
Bird bird_at(const Rules *rules, Length x, Length y);

bool bird_alive(const Bird *bird);
const char *bird_state_name(BirdState state);

void bird_flap(Bird *bird, const Rules *rules);
void bird_crash(Bird *bird);

/* Moves one tick: by the mean of its speeds before and after gravity, which is exact for a parabola. */
void bird_move(Bird *bird, const Rules *rules);

/* How high one flap lifts it. */
Length bird_flap_height(const Rules *rules);
