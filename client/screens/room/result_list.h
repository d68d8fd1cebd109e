/* The results' rows: a race's places or its series' table, a page at a time, and the showcase of who leads. */
#pragma once

#include "client/screens/room/review.h"
#include "client/screens/screen_context.h"
#include "client/session/session_events.h"

typedef struct {
    const Review *review;
    const Plays *plays;
    const SeatEmote *emotes; /* by seat */

    bool table_shown;
    uint32_t page;
    Area heading;
    Grid rows;
} ResultList;

/* Turns to the series' table, or to the race's places. */
void result_list_show(ResultList *list, bool table);

/* Fills `area`, using `id` and the next. True if the player asks for the lobby of their private room. */
bool result_list_update(Ui *ui, ResultList *list, WidgetId id, Area area);
void result_list_draw(const ScreenContext *context, const ResultList *list);

/* The podium, or the leaders of a series that goes on. */
void result_list_draw_showcase(const ScreenContext *context, const ResultList *list, Area area);
