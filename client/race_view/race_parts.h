/* The parts of a race's picture, which race_view.c puts together. Each has a prewarm function that draws all it ever
 * might.
 */
#pragma once

#include "client/gfx/bird_art.h"
#include "client/gfx/label.h"
#include "client/race_view/race_view.h"

#define RACE_GLASS 0x33284AD8U
#define RACE_FIGURES "0123456789.:" /* all that a counter can show */

enum {
    RACE_TEXT_SIZE = 18, /* the one size for names, since every name's glyphs are made ahead */
    RACE_ICON_WIDTH = 36,
};

/* What a mode adds to the picture. Any of the functions may be NULL. */
typedef struct {
    void (*draw_world)(const RaceView *view, Canvas *canvas);   /* over the pipes and under the birds */
    void (*draw_front)(const RaceView *view, Canvas *canvas);   /* over the birds */
    void (*draw_display)(const RaceView *view, Canvas *canvas); /* over everything */
    void (*prewarm)(const RaceView *view, Canvas *canvas);
    int32_t pipe_count; /* 0 if the pipes never end */
    float feed_top;     /* how far its display pushes the feed down */
    bool restarts;      /* a bird that has crashed is not out until its run ends */
    bool keeps_score;   /* its display takes the place of the large digits */
    bool eats;          /* the bird snaps at what it picks up */
} ModeDrawing;

extern const ModeDrawing SPRINT_DRAWING;
extern const ModeDrawing FEAST_DRAWING;
extern const ModeDrawing DAILY_DRAWING;

const ModeDrawing *race_mode_drawing(ModeId mode);

/* The whole run of the bird that the camera is on. NULL for a rival, of whom only the flight and the score are known.
 */
const Run *race_followed_run(const RaceView *view);

/* That bird's clock, in hundredths of a second. It stops at its finish. */
int32_t race_followed_time(const RaceView *view);

/* As "41.05". */
RecordText race_time_text(int32_t hundredths);

bool race_in_sight(Point at);

/* Where a bird is drawn. */
Point race_bird_point(const RaceView *view, const BirdFrame *bird);
Point race_ghost_point(const RaceView *view, uint32_t index);
void race_birds_draw_marks(const RaceView *view, Canvas *canvas);
void race_birds_draw_rivals(const RaceView *view, Canvas *canvas);
void race_birds_draw_own(const RaceView *view, Canvas *canvas);
void race_birds_draw_ghosts(const RaceView *view, Canvas *canvas);
void race_birds_draw_restart(const RaceView *view, Canvas *canvas); /* where the player's crashed bird will come back */
void race_birds_prewarm_ghosts(const RaceView *view, Canvas *canvas);
void race_birds_prewarm(Canvas *canvas, const Rules *rules);
void race_birds_prewarm_own(const RaceView *view, Canvas *canvas);

/* A player as the race lists one: a small bird, a robot if it is a bot, and the name. */
typedef struct {
    const SeatInfo *seat;
    bool fallen;
    Colour colour;
    float max_width; /* of all three */
} Badge;

float race_badge_width(Canvas *canvas, Badge badge);
void race_badge_draw(Canvas *canvas, Badge badge, Point left);

/* A ghost as the race lists one. The player's own has a star. */
void race_ghost_badge_draw(Canvas *canvas, const GhostFrame *ghost, Point left, float max_width);

void race_names_update(RaceView *view, double seconds);
void race_names_draw_tags(const RaceView *view, Canvas *canvas);
void race_names_draw_bubbles(const RaceView *view, Canvas *canvas);
void race_names_prewarm(const RaceView *view, Canvas *canvas);

/* The chequered flag, edged so that it shows on a dark panel. */
void race_display_flag(Canvas *canvas, Point centre, float scale);

/* A line on a dark pill, in the middle of the stage. */
void race_display_note(Canvas *canvas, float y, const char *text);

void race_display_hear(RaceView *view, const Announcement *announcement);
void race_display_draw(const RaceView *view, Canvas *canvas);
void race_display_prewarm(Canvas *canvas);
