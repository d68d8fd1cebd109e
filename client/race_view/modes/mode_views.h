/* What each mode adds to the picture of a race. A new mode's drawing is a row here, and a file if it is large. */
#pragma once

#include "client/race_view/scene/race_scene.h"

const ModeDrawing *race_mode_drawing(ModeId mode);
