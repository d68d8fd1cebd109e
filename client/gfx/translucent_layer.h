/* Draws many sprites as one see-through sheet: solid on a spare layer, which is then blended once. However many of
 * them overlap, what lies behind shows as clearly; and the software renderer's slow path is paid for each pixel of
 * the sheet, not of every sprite. */
#pragma once

#include "client/gfx/canvas.h"

enum {
    TRANSLUCENT_COLUMNS = 63,
    TRANSLUCENT_ROWS = 36,
};

/* The tiles of the window that were drawn on, a bit for each. Only those are blended and wiped. */
typedef struct {
    uint64_t rows[TRANSLUCENT_ROWS];
} TranslucentLayer;

/* What is drawn from now on goes on the sheet, and must lie in areas that translucent_cover() is told of. */
TranslucentLayer translucent_begin(Canvas *canvas);
void translucent_cover(TranslucentLayer *translucent, const Canvas *canvas, SDL_Rect pixels);
void translucent_end(const TranslucentLayer *translucent, Canvas *canvas, float opacity);
