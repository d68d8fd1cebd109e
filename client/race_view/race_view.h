/* The picture of a race. It is drawn from a frame, a course and who is in each seat, and told of events by the
 * announcer, so it does not matter to it whether the race is live, a replay or flown against ghosts. */
#pragma once

#include "client/play/race/race_frame.h"
#include "client/race_view/effects.h"
#include "client/race_view/hud/callouts.h"
#include "client/race_view/hud/score_display.h"
#include "common/base/os/clock.h"
#include "common/sim/record.h"

enum {
    MAX_NAME_TAGS = 4,
    FEED_LINES = 4,
    NO_SEAT = MAX_SEATS,
    FIRST_GHOST_SEAT,                           /* ghosts have no seats, so their name tags are numbered from here */
    RACE_THAW_TICKS = 3 * TICKS_PER_SECOND / 2, /* of warning, before the spooks wake */
};

/* What is to be shown. The pointers must hold until it has been drawn. */
typedef struct {
    const RaceFrame *frame;
    const Course *course;
    const Run *run;        /* of the player's bird; NULL if there is none */
    const SeatInfo *seats; /* all MAX_SEATS of them */
    Record best;           /* the player's, or negative */
    const char *date;      /* of a daily course, if it is known */
    float rival_opacity;
    bool reduced_motion;
    bool mute_emotes;
} RaceSight;

typedef struct {
    uint32_t seat;
    Point at;   /* the middle of its right end, on the stage */
    Point bird; /* where its bird is */
    float wanted_y;
} NameTag;

/* Someone fell, finished, or made an emote. */
typedef struct {
    uint32_t seat;
    bool own;
    ArtId emote; /* or ART_NONE */
    double until;
    bool finished;
} FeedLine;

typedef struct {
    RaceSight sight;
    double now; /* in seconds, on a clock that stops in a pause */
    Camera camera;
    const BirdFrame *followed; /* NULL if there is no bird */
    uint32_t followed_seat;
    uint32_t chosen_seat; /* whom the player asked to watch, or NO_SEAT for the leader */
    double lag;           /* the camera's distance from its bird, which eases away after a jump */
    bool followed_fell;   /* so it may restart somewhere else */
    double eats_until;
    double out_for; /* since the own run ended */
    Effects effects;
    ScoreDisplay score;
    Callouts callouts;
    uint32_t tag_count;
    NameTag tags[MAX_NAME_TAGS]; /* from the top down */
    FeedLine feed[FEED_LINES];   /* newest first */
    FeedLine emotes[MAX_SEATS];  /* the last from each seat */
    uint32_t prepared_birds;     /* how many there were when the images were last made ready */
    uint32_t prepared_ghosts;
    uint32_t prepared_generation;
} RaceView;

/* The view must stay where it is until it is closed. */
void race_view_open(RaceView *view, Announcer *announcer);
void race_view_close(RaceView *view, Announcer *announcer);

void race_view_update(RaceView *view, RaceSight sight, Micros elapsed);

/* Makes at most `budget` of the images that this race can need. Call it before each drawing: once it returns true
 * it costs nothing, and drawing neither rasterises nor allocates. */
bool race_view_prepare(RaceView *view, Canvas *canvas, uint32_t budget);
void race_view_draw(const RaceView *view, Canvas *canvas);

/* Moves on by `step` among the birds that are still in the race. */
void race_view_watch(RaceView *view, int step);

/* For a loading screen: makes at most `budget` of the images that any race by these rules needs, and says whether
 * all are made. An image takes about half a millisecond. Call it before drawing the frame. */
bool race_view_preload(Canvas *canvas, const Rules *rules, uint32_t budget);
