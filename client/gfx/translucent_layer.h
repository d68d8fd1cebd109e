/* Draws many sprites as one see-through sheet: solid on a spare layer, which is then blended once. However many of
 * them overlap, what lies behind shows as clearly; and the software renderer's slow path is paid for each pixel of
 * the sheet, not of every sprite. */
#pragma once

#include "client/gfx/canvas.h"

enum {
    VEIL_COLUMNS = 63,
    VEIL_ROWS = 36,
};

/* The tiles of the stage that were drawn on, a bit for each. Only those are blended and wiped. */
typedef struct {
    uint64_t rows[VEIL_ROWS];
} Veil;

/* What is drawn from now on goes on the sheet, and must lie in areas that veil_cover() is told of. */
Veil veil_begin(Canvas *canvas);
void veil_cover(Veil *veil, const Canvas *canvas, SDL_Rect pixels);
void veil_end(const Veil *veil, Canvas *canvas, float opacity);
