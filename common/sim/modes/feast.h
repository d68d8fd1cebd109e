/* Feast: a looped course of pellets, with four spooks. Each player has their own copy of both. This is its state, and
 * what its drawing needs to know. */
#pragma once

#include "common/sim/pipe.h"

enum {
    FEAST_LIMIT = 300 * TICKS_PER_SECOND,
    FEAST_MAX_PIPES = 25, /* in a lap */
    FEAST_MAX_PELLETS = 128,
    FEAST_MAX_FLIGHT = 2176, /* ticks, of the course's own flight */

    PELLET_POINTS = 10,
    POWER_PELLET_POINTS = 50,
    SPOOK_POINTS = 500,
    PELLET_REACH = WORLD_UNIT / 3, /* from the bird's centre to the pellet's */
    SPOOK_RADIUS = WORLD_UNIT / 4, /* of the part of a spook that catches */
};

typedef enum {
    SPOOK_RED,
    SPOOK_PINK,
    SPOOK_BLUE,
    SPOOK_ORANGE,
    SPOOK_COUNT,
} SpookId;

typedef struct {
    int32_t pipe_count;
    int32_t pellet_count;
    Length lap_start; /* the x at which the first lap begins */
    Length lap_length;
    Length pellet_spacing;
    int32_t power_every; /* pellets */
    Length centres[FEAST_MAX_PIPES];
    Length gaps[FEAST_MAX_PIPES];
    Length pellet_y[FEAST_MAX_PELLETS];
    Length pellet_slide[FEAST_MAX_PELLETS]; /* one that is in a gate rides with it */
    Tick pellet_phase[FEAST_MAX_PELLETS];
    uint32_t spook_seeds[SPOOK_COUNT];
    uint8_t flight[FEAST_MAX_FLIGHT / 8]; /* a bit for each tick on which it flaps */
} FeastCourse;

typedef struct {
    int32_t bay;  /* the space between two pipes where its present path began */
    int32_t path; /* how many it has taken */
    Tick progress;
} SpookState;

typedef struct {
    uint32_t eaten[FEAST_MAX_PELLETS / 32];
    int32_t pellets_left;
    Tick frozen_for;
    uint32_t sent_home; /* a bit for each spook that has been, in this freeze */
    int32_t caught_by;  /* a SpookId plus one, or 0 */
    SpookState spooks[SPOOK_COUNT];
    int32_t pellets_passed; /* counted only where missed ones move */
} FeastRun;

typedef struct {
    Length x;
    Length y;
    bool power;
    bool eaten;
} Pellet;

typedef struct {
    Length x;
    Length y;
    Speed speed_x;
    Speed speed_y;
    bool frozen;
    bool sent_home; /* and out of play until the freeze ends */
} Spook;

/* The flight that the course was made from, as far as it has been followed. */
typedef struct {
    Tick tick;
    Bird bird;
    Pipe pipe;
} FeastFlight;

struct Course;
struct Run;

/* Pellets are numbered on from lap to lap. This is the first at or after `x`. */
int32_t feast_pellet_from(const struct Course *course, Length x);
Pellet feast_pellet(const struct Run *run, const struct Course *course, int32_t number);

/* On whichever lap is nearest to `near_x`. */
Spook feast_spook(const struct Run *run, const struct Course *course, SpookId id, Length near_x);

/* The input of the flight that the course was made from, which eats every pellet. */
bool feast_flight_flaps(const struct Course *course, Tick tick);
FeastFlight feast_flight_start(const struct Course *course);
void feast_flight_step(FeastFlight *flight, const struct Course *course);
