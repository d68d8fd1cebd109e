/* How lengths in units map onto a window of any size and shape. A unit is one point in a window of 1280 by 720, more in
 * a larger one, and never so little that a control is too small for a finger. So a small window holds fewer units, and
 * each screen arranges itself in those that there are: at least 450 by 720 upright, and 800 by 450 otherwise. */
#pragma once

#include "client/gfx/area.h"

enum {
    CONTROL_SIZE = 56, /* the least width and height of a widget: over 44 points, in a window of 360 by 640 or more */
};

/* How much of each edge a notch, rounded corners or the system's bars may hide, in points. */
typedef struct {
    float left;
    float top;
    float right;
    float bottom;
} Insets;

typedef struct {
    int width; /* of the window, in pixels */
    int height;
    float scale; /* pixels to a unit */
    Area whole;  /* the window, in units */
    Area safe;   /* the part that nothing hides, where all text and widgets belong */
    bool upright;
    bool compact; /* upright, or with less room than 1280 by 720 units */
    float gap;    /* between widgets */
} Layout;

/* `points` is the window's size as the mouse measures it, which on a dense screen is less than its pixels. */
Layout layout_fit(int width, int height, Point points, Insets insets);

/* From a place given as shares of the window's width and height, which are the same at any pixel density. */
Point layout_point(const Layout *layout, Point share);

/* A length in whole pixels. */
int layout_pixels(const Layout *layout, float length);
