/* The lobby's settings: what the host has chosen, and what that race is about. Only the host can change them. */
#pragma once

#include "client/play/play.h"
#include "client/screens/screen_context.h"

enum {
    ROOM_SETTINGS_IDS = 9,
};

/* Fills `area`, using the ids from `id` up. Only the host has widgets, which change `settings`. `bot_level` is that of
 * the next bot that the host adds. True if the host asks to edit the playlist. */
bool room_settings_update(const ScreenContext *context, Play *play, WidgetId id, Area area, RoomSettings *settings,
                          uint32_t *bot_level);
void room_settings_draw(const ScreenContext *context, const RoomInfo *room, Area area);

/* Stands in for them where there is no room: a button that names them. True if it is pressed. */
bool room_settings_summarise(Ui *ui, const RoomInfo *room, WidgetId id, Area area);
