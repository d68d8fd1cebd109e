/* Autopilots race by the real rules, and the game's own code draws them in a 720p window that is never shown, on
 * SDL's software renderer. Rivals trail by a few ticks and now and then fade, as they do over a network. */
#pragma once

#include "client/race_view/race_announcements.h"
#include "client/race_view/race_view.h"
#include "common/sim/autopilot.h"

typedef struct {
    RulesId rules;
    uint64_t seed;
    uint32_t birds;
    uint32_t rival_skill;
    Tick own_last_flap; /* after which the player, in seat 0, lets go */
    ModeId mode;
    uint32_t ghosts; /* further autopilots, shown as ghosts; the first is the player's */
} StagedRaceDef;

typedef struct {
    Run run;
    Bird before;
    Autopilot pilot;
    RunEvents events; /* of this frame */
} StagedBird;

typedef struct {
    StagedRaceDef def;
    SDL_Window *window;
    SDL_Renderer *renderer;
    Canvas *canvas;
    Course course;
    SeatInfo seats[MAX_SEATS];
    StagedBird birds[MAX_BIRDS + MAX_GHOSTS];
    RaceFrame frame;
    RaceSight sight;
    Announcer announcer;
    RaceAnnouncements news;
    RaceView view;
} StagedRace;

/* At the start of the countdown. NULL if it cannot draw. */
StagedRace *staged_race_create(StagedRaceDef def, Error *error);
void staged_race_destroy(StagedRace *race);

/* The window starts at 1280 by 720. */
void staged_race_resize(StagedRace *race, int width, int height);

/* Flies the birds on, and fills in the frame. */
void staged_race_fly(StagedRace *race, Micros elapsed);

/* Announces what happened, and updates the view. */
void staged_race_update(StagedRace *race, Micros elapsed);

/* A whole frame, as the race scene draws it. Returns whether every image is ready. */
bool staged_race_draw(StagedRace *race, uint32_t budget);

/* As 0xRRGGBB, from the last frame. */
uint32_t staged_race_pixel(const StagedRace *race, Point at);
