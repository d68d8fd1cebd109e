/* The small pieces that a race's displays are made of. */
#pragma once

#include "client/gfx/bird_art.h"
#include "client/gfx/label.h"
#include "client/play/race/race_frame.h"

#define RACE_GLASS 0x33284AD8U
#define RACE_ALARM 0xFF9F5AFFU /* of a close call */
#define RACE_DIM 0xC9BFD6FFU   /* of captions, and of those who have fallen */
#define RACE_BAD 0xFFA9A0FFU
#define RACE_ICE 0x9FE4FFFFU
#define RACE_FIGURES "0123456789.:" /* all that a counter can show */

enum {
    RACE_TEXT_SIZE = 18, /* the one size for names, since every name's glyphs are made ahead */
    RACE_ICON_WIDTH = 36,
};

extern const LabelStyle RACE_TEXT; /* white, in that size */

/* A player as the race lists one: a small bird, a robot if it is a bot, and the name. */
typedef struct {
    const SeatInfo *seat;
    bool fallen;
    Colour colour;
    float max_width; /* of all three */
    bool birdless;   /* for where the bird itself is at hand */
} Badge;

float race_badge_width(Canvas *canvas, Badge badge);
void race_badge_draw(Canvas *canvas, Badge badge, Point left);
void race_badge_draw_bird(Canvas *canvas, const SeatInfo *seat, bool fallen, Point centre);

/* A ghost as the race lists one. The player's own has a star. */
void race_ghost_badge_draw(Canvas *canvas, const GhostFrame *ghost, Point left, float max_width);

const char *race_ghost_name(const GhostFrame *ghost);

/* The chequered flag, edged so that it shows on a dark panel. */
void race_display_flag(Canvas *canvas, Point centre, float scale);

/* A line on a dark pill. */
void race_display_note(Canvas *canvas, Point centre, const char *text);

/* As "41.05". */
RecordText race_time_text(int32_t hundredths);
