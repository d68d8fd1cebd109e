#include "client/gfx/layout.h"

#include <math.h>

#define TOUCH_SCALE 0.8F /* points to a unit, at which CONTROL_SIZE is just over 44 points */
#define LEAST_SCALE 0.05F

/* In units: the room that screens look best in, and the least that they work in. */
typedef struct {
    Point ample;
    Point least;
} Shape;

static const Shape WIDE = {{1280, 720}, {800, 450}};
static const Shape UPRIGHT = {{480, 860}, {450, 720}};

static float scale_to_fit(Point size, Area room) {
    return fminf(room.width / size.x, room.height / size.y);
}

Layout layout_fit(int width, int height, Point points, Insets insets) {
    const Area safe = {insets.left, insets.top, points.x - insets.left - insets.right,
                       points.y - insets.top - insets.bottom};
    const bool upright = safe.height > safe.width;
    const Shape *shape = upright ? &UPRIGHT : &WIDE;
    const float ample = scale_to_fit(shape->ample, safe);
    const float unit = fmaxf(fminf(fmaxf(ample, TOUCH_SCALE), scale_to_fit(shape->least, safe)), LEAST_SCALE);
    const float scale = fmaxf(unit * (float)width / fmaxf(points.x, 1), LEAST_SCALE);
    const bool compact = upright || ample < TOUCH_SCALE;
    return (Layout){.width = width,
                    .height = height,
                    .scale = scale,
                    .whole = {0, 0, (float)width / scale, (float)height / scale},
                    .safe = {safe.x / unit, safe.y / unit, safe.width / unit, safe.height / unit},
                    .upright = upright,
                    .compact = compact,
                    .gap = compact ? 8 : 12};
}

Point layout_point(const Layout *layout, Point share) {
    const Area whole = layout->whole;
    return (Point){whole.x + share.x * whole.width, whole.y + share.y * whole.height};
}

int layout_pixels(const Layout *layout, float length) {
    return (int)floorf(length * layout->scale + 0.5F);
}
