/* Shapes and rasterises one line of text. The desktop does it with FreeType, in freetype/, and a browser with its own
 * canvas. Nothing here is cached: that is label.c's job. */
#pragma once

#include <SDL.h>

#include "common/base/error.h"

/* Letters are drawn in this 0xRRGGBB and emoji in their own colours, so a pixel shows which of the two it is. */
#define FONT_INK 0xFF00FFU

/* The game's typeface, and those that fill in for the characters that it lacks. */
typedef struct Font Font;

typedef struct {
    SDL_Surface *surface; /* ARGB8888, not premultiplied, and the caller's to free; NULL if it could not be made */
    SDL_Point origin;     /* the left end of the baseline */
    int advance;          /* in pixels */
    bool heavy;           /* its typeface is bolder than the game's own, which label.c thickens */
} FontLine;

Font *font_open(const char *assets_folder, Error *error);
void font_close(Font *font);

/* The text is UTF-8, and reads in the direction of its first letter. `pixels` is the size of the em. */
FontLine font_render(Font *font, const char *text, int pixels);

/* The advance that font_render() would give. */
int font_measure(Font *font, const char *text, int pixels);
