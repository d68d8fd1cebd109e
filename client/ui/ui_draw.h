/* How widgets, and the panels that they stand on, look. */
#pragma once

#include "client/gfx/label.h"
#include "client/ui/ui.h"

/* Draws what was declared in the last update. */
void ui_draw(Canvas *canvas, const Ui *ui, Micros now);

/* Moves all that is drawn from now on this far down the stage, as for a panel that slides in. */
void ui_draw_shifted(Canvas *canvas, float down);

/* A card, with a ribbon across its top edge unless `title` is NULL. */
void ui_draw_panel(Canvas *canvas, Area area, const char *title);

/* A small word on a coloured pill. Returns its width. */
float ui_draw_tag(Canvas *canvas, Point left, Colour colour, const char *text);

/* A message in the middle of the stage, standing on the line y = `foot`. */
void ui_draw_notice(Canvas *canvas, float foot, Colour colour, const char *text);
