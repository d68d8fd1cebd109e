#include "client/gfx/area.h"

#include <math.h>

Point area_centre(Area area) {
    return (Point){area.x + area.width / 2, area.y + area.height / 2};
}

float area_right(Area area) {
    return area.x + area.width;
}

float area_bottom(Area area) {
    return area.y + area.height;
}

bool area_contains(Area area, Point point) {
    return point.x >= area.x && point.x < area_right(area) && point.y >= area.y && point.y < area_bottom(area);
}

Area area_grown(Area area, float margin) {
    return (Area){area.x - margin, area.y - margin, area.width + 2 * margin, area.height + 2 * margin};
}

Area area_centred(Area area, float max_width, float max_height) {
    const Point centre = area_centre(area);
    const float width = fminf(area.width, max_width);
    const float height = fminf(area.height, max_height);
    return (Area){centre.x - width / 2, centre.y - height / 2, width, height};
}

Area area_cut(Area *area, Side side, float size, float gap) {
    Area strip = *area;
    const bool across = side == SIDE_LEFT || side == SIDE_RIGHT;
    float *length = across ? &area->width : &area->height;
    const float kept = fminf(size, *length);
    const float taken = fminf(size + gap, *length);
    *(across ? &strip.width : &strip.height) = kept;
    if (side == SIDE_LEFT || side == SIDE_TOP) {
        *(across ? &area->x : &area->y) += taken;
    } else {
        *(across ? &strip.x : &strip.y) += *length - kept;
    }
    *length -= taken;
    return strip;
}

Area area_column(Area area, uint32_t index, uint32_t count, float gap) {
    const float pitch = (area.width + gap) / (float)count;
    return (Area){area.x + (float)index * pitch, area.y, pitch - gap, area.height};
}

Area area_row(Area area, uint32_t index, uint32_t count, float gap) {
    const float pitch = (area.height + gap) / (float)count;
    return (Area){area.x, area.y + (float)index * pitch, area.width, pitch - gap};
}

/* The allowance keeps a cell that fits exactly from being lost to rounding. */
static uint32_t count_fitting(float room, float size, float gap) {
    return (uint32_t)fmaxf((room + gap + 0.01F) / (size + gap), 1);
}

Grid grid_fit(Area area, float min_width, float height, float gap) {
    const uint32_t columns = count_fitting(area.width, min_width, gap);
    const Area first = {area.x, area.y, area_column(area, 0, columns, gap).width, height};
    return (Grid){first, columns, columns * count_fitting(area.height, height, gap), gap};
}

Area grid_cell(Grid grid, uint32_t index) {
    const uint32_t row = index / grid.columns;
    Area cell = grid.first;
    cell.x += (float)(index % grid.columns) * (cell.width + grid.gap);
    cell.y += (float)row * (cell.height + grid.gap);
    return cell;
}
