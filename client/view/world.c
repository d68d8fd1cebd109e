#include "client/view/world.h"

#include <math.h>

#include "common/base/memory.h"

enum {
    CAP_HEIGHT = 38,
    CAP_OVERHANG = 6,
    CLOUD_LOOP = 1900,
    CLOUD_MARGIN = 200,
};

/* `pace` is a share of the ground's. */
static const struct {
    ArtId art;
    float top;
    double pace;
} STRIPS[] = {{ART_HILLS, 380, 0.08}, {ART_TOWN, 440, 0.2}, {ART_BUSHES, 562, 0.45}};

static const struct {
    Point at;
    float scale;
    double pace;
} CLOUDS[] = {
    {{640, 300}, 0.5F, 0.03}, {{1150, 345}, 0.6F, 0.035}, {{1700, 250}, 0.5F, 0.03},
    {{330, 170}, 1, 0.06},    {{1000, 120}, 0.8F, 0.05},  {{1480, 200}, 1, 0.06},
};

Camera camera_at(const Rules *rules, double x) {
    return (Camera){.x = x,
                    .ground = (float)rules->ground / WORLD_UNIT,
                    .unit = (float)WORLD_GROUND_Y * WORLD_UNIT / (float)(rules->top - rules->ground)};
}

Point camera_point(const Camera *camera, double x, float y) {
    return (Point){WORLD_FOLLOW_X + (float)(x - camera->x) * camera->unit,
                   WORLD_GROUND_Y - (y - camera->ground) * camera->unit};
}

void world_draw_scenery(Canvas *canvas, const Camera *camera) {
    const double scroll = camera->x * camera->unit;
    sprite_draw_strip(canvas, ART_SKY, 0, 0);
    sprite_draw_art(canvas, ART_SUN, (Point){900, 250}, 1);
    for (size_t i = 0; i < COUNT_OF(CLOUDS); i++) {
        const double x = CLOUDS[i].at.x - scroll * CLOUDS[i].pace;
        const float wrapped = (float)(x - floor(x / CLOUD_LOOP) * CLOUD_LOOP) - CLOUD_MARGIN;
        sprite_draw_art(canvas, ART_CLOUD, (Point){wrapped, CLOUDS[i].at.y}, CLOUDS[i].scale);
    }
    for (size_t i = 0; i < COUNT_OF(STRIPS); i++) {
        sprite_draw_strip(canvas, STRIPS[i].art, STRIPS[i].top, scroll * STRIPS[i].pace);
    }
}

/* `away` is 1 for the half that stands on the ground and -1 for the half that hangs. The shaft is as wide as what a
 * bird can hit, and the cap a little wider. */
static void draw_pipe_half(Canvas *canvas, Point mouth, float width, float away) {
    const Sprite shaft = {.layers = {ART_PIPE}, .width = width, .height = WORLD_GROUND_Y};
    const Sprite cap = {.layers = {ART_PIPE_CAP}, .width = width + 2 * CAP_OVERHANG, .height = CAP_HEIGHT};
    sprite_draw(canvas, &shaft, (Point){mouth.x, mouth.y + away * (shaft.height + cap.height) / 2}, COLOUR_WHITE);
    canvas_fill(canvas, (Area){mouth.x - width / 2 + 1, mouth.y + away * (cap.height + 3) - 6, width - 2, 12},
                0x123A2A50U);
    sprite_draw(canvas, &cap, (Point){mouth.x, mouth.y + away * cap.height / 2}, COLOUR_WHITE);
}

void world_draw_course(Canvas *canvas, const Camera *camera, const Course *course) {
    const float width = (float)course->rules->pipe_width / WORLD_UNIT * camera->unit;
    const double left = camera->x - (WORLD_FOLLOW_X + width) / camera->unit;
    for (int32_t index = course_pipes_passed(course, (Length)(left * WORLD_UNIT));; index++) {
        const Pipe pipe = course_pipe(course, index);
        const Point centre = camera_point(camera, (double)pipe.x / WORLD_UNIT, (float)pipe.centre / WORLD_UNIT);
        if (centre.x > STAGE_WIDTH + width) {
            break;
        }
        const float half_gap = (float)pipe.gap / WORLD_UNIT * camera->unit / 2;
        draw_pipe_half(canvas, (Point){centre.x, centre.y - half_gap}, width, -1);
        draw_pipe_half(canvas, (Point){centre.x, centre.y + half_gap}, width, 1);
    }
    if (course->rules->top_crashes) {
        sprite_draw_strip(canvas, ART_THORNS, 0, camera->x * camera->unit);
    }
}

void world_draw_ground(Canvas *canvas, const Camera *camera) {
    sprite_draw_strip(canvas, ART_GROUND, WORLD_GROUND_Y, camera->x * camera->unit);
}
