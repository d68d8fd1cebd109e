/* The host's list of races: a row for each, and a button that adds one. */
#pragma once

#include "client/screens/screen_context.h"
#include "common/model/room.h"

/* Fills `area`, using the ids from `id` up. The button that adds a race stays at `add`, however long the list. */
void playlist_editor_update(const ScreenContext *context, WidgetId id, Area area, Area add, RoomSettings *settings);
void playlist_editor_draw(const ScreenContext *context, Area area, const RoomSettings *settings);

/* Adds a race of the mode after the last one's, so that a list is varied with no further press. */
void playlist_extend(RoomSettings *settings);
