/* Emotes: the row of buttons that makes them, and the bubble that shows one. */
#pragma once

#include "client/screens/screen.h"

enum {
    EMOTES_WIDTH = EMOTE_COUNT * (CONTROL_SIZE + 2), /* the least that they need */
};

/* Fills `area`, with the ids from `id` up. */
void emotes_offer(ScreenContext *context, WidgetId id, Area area);

/* Draws nothing unless that seat has made one lately. */
void emotes_draw_bubble(ScreenContext *context, uint32_t seat, Point centre);
