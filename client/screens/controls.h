/* Widgets that several screens share. */
#pragma once

#include "client/screens/screen_context.h"
#include "common/model/room.h"

/* Whether the player pressed Back, or the button that means it. */
bool control_back(Ui *ui, WidgetId id, Area area, const char *text);

/* The same, for a Back that only closes the screen. */
void control_close(const ScreenContext *context, WidgetId id, Area area, const char *text);

/* Two choices that share `area`, side by side, with the ids `id` and the next. True if either changed. */
bool control_settings(const ScreenContext *context, WidgetId id, Area area, RoomSettings *settings);

/* Keeps `page` among those that `count` rows fill, and offers a choice if there are several. */
void control_page(Ui *ui, WidgetId id, Area area, uint32_t count, uint32_t page_size, uint32_t *page);

typedef struct {
    Micros flapped_at; /* the last press that would flap */
    bool lifted;
} FlapGuard;

/* Greys the widgets that follow until the player has stopped flapping. `guard` starts zeroed. */
void control_guard_from_flaps(const ScreenContext *context, FlapGuard *guard);
