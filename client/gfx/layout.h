/* The stage that everything is laid out on: 1280 by 720, y down, whatever the window's size. It keeps its shape, with
 * bars beside it if need be, so that everyone sees the same distance ahead. */
#pragma once

#include <stdbool.h>

enum {
    STAGE_WIDTH = 1280,
    STAGE_HEIGHT = 720,
    STAGE_MIDDLE = STAGE_WIDTH / 2,
};

typedef struct {
    float x;
    float y;
} Point;

typedef struct {
    float x;
    float y;
    float width;
    float height;
} Area;

/* Where the stage is in a window, in real pixels. */
typedef struct {
    int window_width;
    int window_height;
    int left;
    int top;
    int width;
    int height;
    float scale; /* pixels to a unit of the stage */
} Layout;

Layout layout_fit(int window_width, int window_height);

/* From a place given as shares of the window's width and height, which are the same at any pixel density. */
Point layout_point(const Layout *layout, Point share);

/* A length on the stage, in whole pixels. */
int layout_pixels(const Layout *layout, float length);

Point area_centre(Area area);
Area area_grown(Area area, float margin);
bool area_contains(Area area, Point point);
