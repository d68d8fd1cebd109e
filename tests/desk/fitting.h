/* Checks in every frame that the widgets fit the window: inside its safe area, apart, and large enough for a finger.
 * With SAVE_PICTURES=FOLDER, it saves a picture of each screen there instead. */
#pragma once

#include "tests/desk/virtual_desk.h"

/* Launches the game in a window of this size, to be worked by clicks, with the world's server as its own. */
void fitting_launch(VirtualDesk *self, int width, int height, LaunchOptions options);

/* Shows the present screen on a desktop, and on a small phone on its side and then upright. */
void fitting_try_every_size(VirtualDesk *self);
