/* A walk through every scene of the real window. Its two ways are two programs, so that they can run side by side. */
#pragma once

#include "tests/e2e/window_desk.h"

/* By the keyboard alone, or with `by_clicks` by the mouse alone. */
void walk_through_every_scene(Desk *desk);
