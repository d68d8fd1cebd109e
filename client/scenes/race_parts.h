/* The parts of a race's picture, which race_view.c puts together. Each has a rehearsal that draws all it ever might. */
#pragma once

#include "client/scenes/race_view.h"
#include "client/view/bird_art.h"
#include "client/view/label.h"

#define RACE_GLASS 0x33284AD8U

enum {
    RACE_TEXT_SIZE = 18, /* the one size for names, since every name's glyphs are made ahead */
    RACE_ICON_WIDTH = 36,
};

/* What a mode adds to the picture. Any of these may be NULL. */
typedef struct {
    void (*draw_world)(const RaceView *view, Canvas *canvas);   /* over the pipes and under the birds */
    void (*draw_display)(const RaceView *view, Canvas *canvas); /* over everything */
    void (*rehearse)(Canvas *canvas);
} ModeDrawing;

const ModeDrawing *race_mode_drawing(ModeId mode);

/* Where a bird is drawn. */
Point race_bird_point(const RaceView *view, const BirdFrame *bird);
void race_birds_draw_marks(const RaceView *view, Canvas *canvas);
void race_birds_draw_rivals(const RaceView *view, Canvas *canvas);
void race_birds_draw_own(const RaceView *view, Canvas *canvas);
void race_birds_rehearse(Canvas *canvas, const Rules *rules);
void race_birds_rehearse_own(const RaceView *view, Canvas *canvas);

/* A player as the race lists one: a small bird, a robot if it is a bot, and the name. */
typedef struct {
    const SeatInfo *seat;
    bool fallen;
    Colour colour;
    float max_width; /* of all three */
} Badge;

float race_badge_width(Canvas *canvas, Badge badge);
void race_badge_draw(Canvas *canvas, Badge badge, Point left);

void race_names_update(RaceView *view, double seconds);
void race_names_draw_tags(const RaceView *view, Canvas *canvas);
void race_names_draw_bubbles(const RaceView *view, Canvas *canvas);
void race_names_rehearse(const RaceView *view, Canvas *canvas);

void race_display_hear(void *listener, const Announcement *announcement);
void race_display_draw(const RaceView *view, Canvas *canvas);
void race_display_rehearse(Canvas *canvas);
