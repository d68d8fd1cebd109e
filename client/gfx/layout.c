#include "client/gfx/layout.h"

#include <math.h>

Layout layout_fit(int window_width, int window_height) {
    Layout layout = {.window_width = window_width, .window_height = window_height};
    layout.scale = fmaxf(0.05F, fminf((float)window_width / STAGE_WIDTH, (float)window_height / STAGE_HEIGHT));
    layout.width = layout_pixels(&layout, STAGE_WIDTH);
    layout.height = layout_pixels(&layout, STAGE_HEIGHT);
    layout.left = (window_width - layout.width) / 2;
    layout.top = (window_height - layout.height) / 2;
    return layout;
}

Point layout_point(const Layout *layout, Point share) {
    return (Point){(share.x * (float)layout->window_width - (float)layout->left) / layout->scale,
                   (share.y * (float)layout->window_height - (float)layout->top) / layout->scale};
}

int layout_pixels(const Layout *layout, float length) {
    return (int)floorf(length * layout->scale + 0.5F);
}

Point area_centre(Area area) {
    return (Point){area.x + area.width / 2, area.y + area.height / 2};
}

Area area_grown(Area area, float margin) {
    return (Area){area.x - margin, area.y - margin, area.width + 2 * margin, area.height + 2 * margin};
}

bool area_contains(Area area, Point point) {
    return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y && point.y < area.y + area.height;
}
