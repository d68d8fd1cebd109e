/* The large digits: the countdown and the player's score, which pop as they change. It knows only what is announced. */
#pragma once

#include "client/announcer/announcer.h"
#include "client/gfx/canvas.h"
#include "client/race_view/scene/hud_places.h"

/* Zeroed, it shows a score of 0. */
typedef struct {
    bool calm; /* reduced motion: nothing pops */
    bool best;
    uint32_t score;
    uint32_t count;
    /* The seconds that are left of each. */
    float pop_left;
    float count_left;
    float best_left;
} ScoreDisplay;

void score_display_hear(ScoreDisplay *display, const Announcement *announcement);
void score_display_update(ScoreDisplay *display, double seconds);

void score_display_draw(Canvas *canvas, const ScoreDisplay *display, const HudPlaces *places);
void score_display_draw_best(Canvas *canvas, const ScoreDisplay *display, const HudPlaces *places);
void score_display_draw_count(Canvas *canvas, const ScoreDisplay *display, const HudPlaces *places);
void score_display_prewarm(Canvas *canvas, const HudPlaces *places);
