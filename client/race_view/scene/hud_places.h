/* Where a race's displays go, in a window of any shape. They keep to the safe area, and off the course where they can.
 */
#pragma once

#include "client/gfx/layout.h"

typedef struct {
    Area corner;    /* for the button that pauses or leaves */
    Area top;       /* beside that, for the mode's own display; a taller one hangs below it */
    Grid standings; /* along the ground */
    Area middle;    /* all that is above the standings */
    Point score;
    float score_scale;
    Point notes;    /* the first, under the score */
    Point watching; /* who is being watched */
    bool narrow;    /* the buttons of the fallen are stacked, and take the feed's place at the foot of `middle` */
} HudPlaces;

HudPlaces hud_places(const Layout *layout);
