/* The teams side by side, the leaders first: with their sizes before a series, and their points in one. */
#pragma once

#include "client/screens/screen_context.h"
#include "client/session/series_table.h"

/* A button for each team, which joins it, with the ids from `id` up. team_table_draw() goes on top. */
void team_table_offer(Ui *ui, Play *play, WidgetId id, const SeriesTable *table, Area area);
void team_table_draw(Canvas *canvas, const SeriesTable *table, Area area);

/* The same on cards of its own, with a crown for the winners. */
void team_table_draw_cards(Canvas *canvas, const PlayState *play, const SeriesTable *table, Area area);
