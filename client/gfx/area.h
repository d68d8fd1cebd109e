/* Points and rectangles, y down, and the ways in which a screen divides one rectangle among its parts. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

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

typedef enum {
    SIDE_LEFT,
    SIDE_TOP,
    SIDE_RIGHT,
    SIDE_BOTTOM,
} Side;

/* Equal cells, numbered along each row in turn. */
typedef struct {
    Area first;
    uint32_t columns;
    uint32_t count;
    float gap;
} Grid;

Point area_centre(Area area);
float area_right(Area area);
float area_bottom(Area area);
bool area_contains(Area area, Point point);

/* A negative margin shrinks it. */
Area area_grown(Area area, float margin);

/* The middle of the area, no larger than this. */
Area area_centred(Area area, float max_width, float max_height);

/* Takes a strip off one side and returns it. What is left of `area` also loses the gap. */
Area area_cut(Area *area, Side side, float size, float gap);

/* One of `count` equal parts, side by side or one above another. */
Area area_column(Area area, uint32_t index, uint32_t count, float gap);
Area area_row(Area area, uint32_t index, uint32_t count, float gap);

/* As many cells as fit, and always one. They are widened to fill the area. */
Grid grid_fit(Area area, float min_width, float height, float gap);
Area grid_cell(Grid grid, uint32_t index);
