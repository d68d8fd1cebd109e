/* The picture of a race. It is drawn from a frame, a course and who is in each seat, and told of events by the
 * announcer, so it does not matter to it whether the race is live, a replay or flown against ghosts. */
#pragma once

#include "client/race_view/effects.h"
#include "client/race_view/formation.h"
#include "client/race_view/hud/callouts.h"
#include "client/race_view/hud/hud.h"
#include "client/race_view/hud/name_tags.h"
#include "client/race_view/modes/coach.h"
#include "client/race_view/trails.h"

typedef struct {
    RaceScene scene;
    Effects effects;
    Trails trails;
    NameTags tags;
    Formation formation;
    Hud hud;
    Callouts callouts;
    Coach coach;
    uint32_t prepared_birds; /* how many there were when the images were last made ready */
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

/* For a loading screen: makes at most `budget` of the images that any race by these rules needs, and says whether
 * all are made. An image takes about half a millisecond. Call it before drawing the frame. */
bool race_view_preload(Canvas *canvas, const Rules *rules, uint32_t budget);
