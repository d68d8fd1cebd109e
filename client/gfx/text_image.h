/* The cached images of a run of text. They are white, to be tinted as they are drawn, but for emoji. */
#pragma once

#include "client/gfx/canvas.h"
#include "client/gfx/text_run.h"

/* From the back to the front. */
typedef enum {
    TEXT_ADVANCE_ONLY, /* an empty image, for measuring */
    TEXT_OUTLINE,
    TEXT_LETTERS,
    TEXT_EMOJI,
} TextLayer;

/* Made now, if it is not yet. Its origin is the left end of the baseline. */
const Image *text_image(Canvas *canvas, TextRun run, float size, TextLayer layer);
