/* The scenery behind every screen but a race. */
#pragma once

#include "client/screens/screen_context.h"

typedef struct {
    double scroll; /* how far it has flown, in world units */
} Backdrop;

/* What is drawn after it slides into place as the screen begins. */
void backdrop_draw(const ScreenContext *context, Backdrop *backdrop);
