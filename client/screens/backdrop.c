#include "client/screens/backdrop.h"

#include <math.h>

#include "client/gfx/world.h"

#define SLIDE_TIME MILLISECONDS(220)

void backdrop_draw(const ScreenContext *context, Backdrop *backdrop) {
    backdrop->scroll += context->reduced_motion ? 0 : (double)context->frame_time / SECONDS(1);
    const Camera camera = camera_at(rules_latest(RULES_CLASSIC), backdrop->scroll);
    world_draw_backdrop(context->canvas, &camera);
    if (!context->reduced_motion && context->age < SLIDE_TIME) {
        ui_draw_shifted(context->canvas, 44 * powf(1 - (float)context->age / SLIDE_TIME, 3));
    }
}
