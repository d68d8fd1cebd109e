/* A race as the camera sees it: what there is to show, which bird is followed, and where each bird is in the view. */
#pragma once

#include "client/announcer/announcer.h"
#include "client/gfx/actor.h"
#include "client/gfx/world.h"
#include "client/play/race/race_frame.h"
#include "client/race_view/scene/hud_places.h"
#include "common/base/time.h"

enum {
    NO_SEAT = MAX_SEATS,
    FIRST_GHOST_SEAT = NO_SEAT + 1,             /* ghosts have no seats, so they are numbered from here */
    RACE_THAW_TICKS = 3 * TICKS_PER_SECOND / 2, /* of warning, before the spooks wake */
    RACE_PERFECT_NEARNESS = 70,                 /* to a ring's centre */
    RACE_LAST_PELLETS = 10,                     /* so few are worth pointing out */
};

/* What is to be shown. The pointers must hold until it has been drawn. */
typedef struct {
    Layout layout; /* of the window */
    const RaceFrame *frame;
    const Course *course;
    const SeatInfo *seats; /* all MAX_SEATS of them */
    Record best;           /* the player's, or negative */
    const char *date;      /* of a daily course, if it is known */
    float rival_opacity;
    float covered;  /* how much of the safe area's foot lies under a screen's own controls */
    bool is_replay; /* so the bird that counts as the player's own may be anyone's */
    bool reduced_motion;
    bool mute_emotes;
} RaceSight;

typedef struct RaceScene RaceScene;

/* What a mode adds to the picture. Its display is in the window's layout, and the rest in the world's view. Any of the
 * functions may be NULL. */
typedef struct {
    /* For a mode that is seen whole and from above: sets the scene's view and camera. Such a mode draws all of
     * its world, birds included. */
    void (*arrange)(RaceScene *scene);
    HudPlaces (*places)(const RaceSight *sight);                  /* instead of hud_places() */
    void (*draw_world)(const RaceScene *scene, Canvas *canvas);   /* over the pipes and under the birds */
    void (*draw_front)(const RaceScene *scene, Canvas *canvas);   /* over the birds */
    void (*draw_display)(const RaceScene *scene, Canvas *canvas); /* over everything */
    void (*prewarm_world)(const RaceScene *scene, Canvas *canvas);
    void (*prewarm_display)(const RaceScene *scene, Canvas *canvas);
    float (*display_bottom)(const RaceScene *scene); /* if it hangs in the top left corner, where the feed would */
    int32_t pipe_count;                              /* 0 if the pipes never end */
    bool level;       /* all that still fly are level, so they are shown in a line, with their close calls */
    bool restarts;    /* a bird that has crashed is not out until its run ends */
    bool keeps_score; /* its display takes the place of the large digits */
    bool eats;        /* the bird snaps at what it picks up */
} ModeDrawing;

struct RaceScene {
    RaceSight sight;
    const ModeDrawing *mode; /* NULL until the first update */
    double now;              /* in seconds, on a clock that stops in a pause */
    Layout view;
    HudPlaces places;
    Camera camera;
    Point callout_anchor;      /* in a view from above, words rise over this and not over the bird */
    const BirdFrame *followed; /* NULL if there is no bird */
    uint32_t followed_seat;
    uint32_t chosen_seat; /* whom the player asked to watch, or NO_SEAT for the leader */
    double lag;           /* the camera's distance from its bird, which eases away after a jump */
    bool followed_fell;   /* so it may restart somewhere else */
    double eats_until;
    double out_for; /* since the own run ended */
};

HudPlaces race_places(const RaceSight *sight, const ModeDrawing *mode);

void race_scene_hear(RaceScene *scene, const Announcement *announcement);
void race_scene_update(RaceScene *scene, RaceSight sight, const ModeDrawing *mode, double seconds);

/* Moves on by `step` among the birds that are still in the race. */
void race_scene_watch(RaceScene *scene, int step);

/* The run of the bird that the camera is on. NULL if there is none. */
const Run *race_followed_run(const RaceScene *scene);

/* That bird's clock, in hundredths of a second. It stops at its finish. */
int32_t race_followed_time(const RaceScene *scene);

/* The clock of what sways on the spot. With reduced motion it stands still. */
float race_sway_time(const RaceScene *scene);

/* An actor that does nothing but sway, such as a power pellet. */
Actor race_ornament(const RaceScene *scene, const char *name, float scale);

/* Where a place in the simulation is in the view. */
Point race_world_point(const RaceScene *scene, Length x, Length y);

bool race_in_sight(const RaceScene *scene, Point at);

/* From a place in the view to the same in the window's layout. */
Point race_on_screen(const RaceScene *scene, Point at);

/* Where a bird is drawn. */
Point race_bird_point(const RaceScene *scene, const BirdFrame *bird);
Point race_ghost_point(const RaceScene *scene, uint32_t index);

/* 0 for a bird that has not finished. */
float race_seconds_since_finish(const BirdFrame *bird);
