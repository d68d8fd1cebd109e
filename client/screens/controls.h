/* Widgets and actions that several screens share. */
#pragma once

#include "client/screens/screen.h"

/* Whether the player pressed Back, or the button that means it. */
bool control_back(ScreenContext *context, WidgetId id, Area area, const char *text);

/* Two choices that share `area`, side by side, with the ids `id` and the next. True if either changed. */
bool control_settings(ScreenContext *context, WidgetId id, Area area, RoomSettings *settings);

/* Keeps `page` among those that `count` rows fill, and offers a choice if there are several. */
void control_page(ScreenContext *context, WidgetId id, Area area, uint32_t count, uint32_t page_size, uint32_t *page);

/* Greys the widgets that follow until the player has stopped flapping. `armed` starts false, and then stays true. */
void control_guard_from_flaps(ScreenContext *context, bool *armed);

/* Watches a replay, or offers a key. */
void take_dropped_file(ScreenContext *context, const char *dropped);

/* Asks the player whether to import the key in a file. */
bool offer_identity(ScreenContext *context, const char *typed, Error *error);

/* Whether the server has turned the game away with words that the player must see, or act on. */
bool is_turned_away(const PlayState *play);

/* To the clipboard, by way of the browser if the game is in one. */
bool copy_text(const ScreenContext *context, const char *text);

void copy_path(ScreenContext *context, const Path *path);

/* The first says nothing: it is for a copy that the player did not ask for, which a browser may well refuse. */
bool copy_invite_quietly(ScreenContext *context, const InviteText *invite);
void copy_invite(ScreenContext *context, const InviteText *invite);
