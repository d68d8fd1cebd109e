/* Text on the canvas. It is UTF-8 in any script: text_run.h says how a line is ordered. */
#pragma once

#include "client/gfx/canvas.h"

typedef enum {
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT,
} Align;

typedef struct {
    float size;
    Colour colour;
    Align align;
    float max_width; /* longer text ends in an ellipsis; 0 is no limit */
    Colour outline;
} LabelStyle;

float label_width(Canvas *canvas, const char *text, float size);

/* `at.y` is the middle of the capitals. */
void label_draw(Canvas *canvas, Point at, LabelStyle style, const char *text);
void label_format(Canvas *canvas, Point at, LabelStyle style, const char *format, ...) PRINTF_LIKE(4, 5);

/* For a running count, in ASCII: every digit takes the same width, so that nothing jitters. */
void label_draw_figures(Canvas *canvas, Point at, LabelStyle style, const char *text);

/* Breaks the text into lines of the style's `max_width`, the first of them at `at`. */
void label_draw_wrapped(Canvas *canvas, Point at, LabelStyle style, const char *text);
int label_count_lines(Canvas *canvas, LabelStyle style, const char *text);
float label_line_height(LabelStyle style);

/* For prewarming: draws all of ASCII, the ellipsis and the middle dot. */
void label_prewarm(Canvas *canvas, LabelStyle style);
