/* The page around the game, as C sees it. The other side is in page/. */
#pragma once

#include "client/gfx/layout.h"
#include "client/session/browser.h"
#include "client/ui/field.h"

typedef struct {
    char text[512];
} PageText;

/* Something that the page was opened with: a part of its address, or "folder". Empty if there is none. */
PageText page_launch(const char *name);
/* `origin` must outlast it. */
Browser page_browser(const char *origin);

Insets page_insets(void);
/* Lays a real text field over `box`, which is in points, and takes what has been typed in it. NULL hides it. */
void page_edit(Field *field, Area box);
/* Whether the player is in a room, and the path of its link or of their challenge's, which may be empty. */
void page_show_room(bool in_room, const char *path);
/* Covers the game with the reason why it cannot run. */
void page_stop(const char *reason);
