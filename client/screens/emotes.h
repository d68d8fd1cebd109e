/* Emotes: the row of buttons that makes them, and the bubble that shows one. */
#pragma once

#include "client/screens/screen_context.h"
#include "client/session/session_events.h"

enum {
    EMOTES_WIDTH = EMOTE_COUNT * (CONTROL_SIZE + 2), /* the least that they need */
};

/* Fills `area`, with the ids from `id` up. */
void emotes_offer(const ScreenContext *context, Play *play, WidgetId id, Area area);

/* Draws nothing once its time is up. */
void emotes_draw_bubble(const ScreenContext *context, const SeatEmote *latest, Point centre);
