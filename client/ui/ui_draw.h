/* How widgets, and the panels that they stand on, look. */
#pragma once

#include "client/gfx/label.h"
#include "client/ui/page.h"
#include "client/ui/ui.h"

/* Draws what was declared in the last update. */
void ui_draw(Canvas *canvas, const Ui *ui, Micros now);

/* Moves all that is drawn from now on this far down, as for a panel that slides in. */
void ui_draw_shifted(Canvas *canvas, float down);

/* A card, with a ribbon across its top edge unless `title` is NULL. */
void ui_draw_panel(Canvas *canvas, Area area, const char *title);

/* A small word on a coloured pill. Returns its width. */
float ui_draw_tag(Canvas *canvas, Point left, Colour colour, const char *text);

/* A message against the top or the bottom of `room`. */
void ui_draw_notice(Canvas *canvas, Area room, Side side, Colour colour, const char *text);

/* Wraps text to the area's width, midway between its top and bottom, in smaller letters if it would not fit. */
void ui_draw_paragraph(Canvas *canvas, Area area, LabelStyle style, const char *text);
