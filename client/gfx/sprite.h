/* Sprites: SVG drawings, stacked, recoloured and turned as vectors, then rasterised once at the size they are shown. */
#pragma once

#include "client/gfx/canvas.h"

enum {
    SPRITE_LAYERS = 4,
    PALETTE_SHADES = 3,
    SPRITE_TURN_STEP = 6, /* degrees between the turned copies that the software renderer is given */
};

/* Replaces #ffee8c, #ffd23f and #f59e1b in the art: light, main and dark, as 0xRRGGBB. */
typedef struct {
    uint32_t shades[PALETTE_SHADES];
} Palette;

/* The light that a drawing is seen in. Colours that the art writes in capitals glow, and are left as they are. */
typedef struct {
    uint32_t filter; /* 0xRRGGBB, which multiplies each colour */
    Colour haze;     /* then laid over it */
} Light;

typedef struct {
    ArtId layers[SPRITE_LAYERS]; /* back to front, all on the first one's viewBox */
    float width;                 /* of that viewBox, in units; every new size is rasterised afresh */
    float height;
    float turn;             /* degrees anticlockwise */
    const Palette *palette; /* NULL leaves the colours as drawn */
    const Light *light;     /* likewise */
    float rim;              /* the width of a white edge around it, as on a sticker */
} Sprite;

/* How 0xRRGGBB looks in that light. */
uint32_t light_on(const Light *light, uint32_t colour);

/* One drawing at a multiple of its own size. */
Sprite sprite_of(const Canvas *canvas, ArtId art, float scale);

/* Returns the pixels that it may have drawn on. */
SDL_Rect sprite_draw(Canvas *canvas, const Sprite *sprite, Point centre, Colour tint);
void sprite_draw_art(Canvas *canvas, ArtId art, Point centre, float scale);
void sprite_draw_recoloured(Canvas *canvas, ArtId art, const Palette *palette, Point centre, float scale);

/* Repeats a drawing across the window, moved left by `scroll`. A wide one is made a slice at a time, as the canvas's
 * scenery budget allows, and `stand_in` fills the slices that are still to come. */
void sprite_draw_strip(Canvas *canvas, const Sprite *sprite, float top, double scroll, Colour stand_in);

void sprite_draw_rounded(Canvas *canvas, Area area, float radius, Colour colour);

/* A number in the large digits. */
void sprite_draw_number(Canvas *canvas, uint32_t number, Point centre, float scale, Colour tint);
