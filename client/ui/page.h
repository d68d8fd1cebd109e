/* What most screens stand on: a panel with a title, a body, and a row of buttons at its foot. */
#pragma once

#include "client/gfx/layout.h"

typedef struct {
    Area panel; /* for ui_draw_panel() */
    Area body;
    Area footer;
    Area middle; /* of the footer, for one button */
    Area left;   /* and its halves, for two */
    Area right;
} Page;

/* In the middle of the safe area, with a body of this size or as near to it as there is room for. The least that it
 * gets is 406 by 582 upright, and 756 by 312 (five controls high) otherwise. */
Page page_fit(const Layout *layout, float body_width, float body_height);
