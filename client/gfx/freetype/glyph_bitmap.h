/* Copies FreeType's bitmaps to an ARGB8888 surface, clipped to it. `corner` is where the top left goes. */
#pragma once

#include <SDL.h>
#include <ft2build.h>
#include FT_FREETYPE_H

/* For a grey bitmap, which is drawn in FONT_INK. */
void glyph_bitmap_draw_letter(SDL_Surface *surface, const FT_Bitmap *bitmap, SDL_Point corner);

/* For a BGRA bitmap. An emoji font has its pictures in one large size, so they are scaled. */
void glyph_bitmap_draw_emoji(SDL_Surface *surface, const FT_Bitmap *bitmap, SDL_Point corner, float scale);
