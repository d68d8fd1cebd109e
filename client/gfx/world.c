#include "client/gfx/world.h"

#include <math.h>

#include "common/base/memory.h"

enum {
    CAP_HEIGHT = 38,
    CAP_OVERHANG = 6,
    THORNS_Y = 34, /* where a top that crashes is: just inside the tips of its thorns */
    CLOUD_LOOP = 1900,
    CLOUD_MARGIN = 200,
};

typedef enum {
    DEPTH_CLOUDS,
    DEPTH_HILLS,
    DEPTH_TOWN,
    DEPTH_BUSHES,
    DEPTH_COURSE,
    DEPTH_COUNT,
} Depth;

/* The course stays bright at every hour, since it must be read at a glance. */
static const struct {
    ArtId sky;
    ArtId orb;
    Point orb_at;
    float orb_scale;
    bool lamps;
    Light lights[DEPTH_COUNT];
} HOURS[HOUR_COUNT] = {
    [HOUR_DAY] = {ART_SKY,
                  ART_SUN,
                  {960, 170},
                  1,
                  false,
                  {{0xFFFFFF, 0}, {0xFFFFFF, 0}, {0xFFFFFF, 0xCDEFF028U}, {0xFFFFFF, 0}, {0xFFFFFF, 0}}},
    [HOUR_DUSK] = {ART_SKY_DUSK,
                   ART_SUN,
                   {930, 440},
                   1.6F,
                   true,
                   {{0xFFBCC0, 0xFFA0B068U},
                    {0xE08CB0, 0xD9779F78U},
                    {0xB87CA0, 0x8A559660U},
                    {0x90A0B0, 0x5A3C9068U},
                    {0xFFF0D8, 0xFF90700CU}}},
    [HOUR_NIGHT] = {ART_SKY_NIGHT,
                    ART_MOON,
                    {960, 160},
                    1,
                    true,
                    {{0x56639F, 0x3A4A9040U},
                     {0x5866A8, 0x2F448860U},
                     {0x48508C, 0x232E6858U},
                     {0x40648C, 0x18285048U},
                     {0xD0E8F8, 0x60A0FF18U}}},
};

/* `pace` is a share of the ground's. */
static const struct {
    ArtId art;
    ArtId lamps;
    Depth depth;
    float top;
    double pace;
} STRIPS[] = {{ART_HILLS, ART_NONE, DEPTH_HILLS, 380, 0.08},
              {ART_TOWN, ART_TOWN_LIGHTS, DEPTH_TOWN, 440, 0.2},
              {ART_BUSHES, ART_NONE, DEPTH_BUSHES, 562, 0.45}};

static const struct {
    Point at;
    float scale;
    double pace;
} CLOUDS[] = {
    {{640, 300}, 0.5F, 0.03}, {{1150, 345}, 0.6F, 0.035}, {{1700, 250}, 0.5F, 0.03},
    {{330, 170}, 1, 0.06},    {{1000, 120}, 0.8F, 0.05},  {{1480, 200}, 1, 0.06},
};

Hour world_hour(uint64_t seed) {
    return (Hour)(seed % HOUR_COUNT);
}

Camera camera_at(const Rules *rules, double x) {
    const float height = (float)(WORLD_GROUND_Y - (rules->top_crashes ? THORNS_Y : 0));
    return (Camera){.x = x,
                    .ground = (float)rules->ground / WORLD_UNIT,
                    .unit = height * WORLD_UNIT / (float)(rules->top - rules->ground)};
}

Point camera_point(const Camera *camera, double x, float y) {
    return (Point){WORLD_FOLLOW_X + (float)(x - camera->x) * camera->unit + camera->shake.x,
                   WORLD_GROUND_Y - (y - camera->ground) * camera->unit + camera->shake.y};
}

static Sprite lit_sprite(const Canvas *canvas, const Camera *camera, ArtId art, Depth depth, float scale) {
    Sprite sprite = sprite_of(canvas, art, scale);
    sprite.light = &HOURS[camera->hour].lights[depth];
    return sprite;
}

void world_draw_scenery(Canvas *canvas, const Camera *camera) {
    const double scroll = camera->x * camera->unit;
    const Sprite sky = sprite_of(canvas, HOURS[camera->hour].sky, 1);
    sprite_draw_strip(canvas, &sky, 0, 0);
    sprite_draw_art(canvas, HOURS[camera->hour].orb, HOURS[camera->hour].orb_at, HOURS[camera->hour].orb_scale);
    for (size_t i = 0; i < COUNT_OF(CLOUDS); i++) {
        const double x = CLOUDS[i].at.x - scroll * CLOUDS[i].pace;
        const float wrapped = (float)(x - floor(x / CLOUD_LOOP) * CLOUD_LOOP) - CLOUD_MARGIN;
        const Sprite cloud = lit_sprite(canvas, camera, ART_CLOUD, DEPTH_CLOUDS, CLOUDS[i].scale);
        sprite_draw(canvas, &cloud, (Point){wrapped, CLOUDS[i].at.y}, COLOUR_WHITE);
    }
    for (size_t i = 0; i < COUNT_OF(STRIPS); i++) {
        Sprite strip = lit_sprite(canvas, camera, STRIPS[i].art, STRIPS[i].depth, 1);
        strip.layers[1] = HOURS[camera->hour].lamps ? STRIPS[i].lamps : ART_NONE;
        sprite_draw_strip(canvas, &strip, STRIPS[i].top + camera->shake.y, scroll * STRIPS[i].pace);
    }
}

/* `away` is 1 for the half that stands on the ground and -1 for the half that hangs. The shaft is as wide as what a
 * bird can hit, and the cap a little wider. */
static void draw_pipe_half(Canvas *canvas, const Light *light, Point mouth, float width, float away) {
    const Sprite shaft = {.layers = {ART_PIPE}, .width = width, .height = WORLD_GROUND_Y, .light = light};
    const Sprite cap = {
        .layers = {ART_PIPE_CAP}, .width = width + 2 * CAP_OVERHANG, .height = CAP_HEIGHT, .light = light};
    sprite_draw(canvas, &shaft, (Point){mouth.x, mouth.y + away * (shaft.height + cap.height) / 2}, COLOUR_WHITE);
    canvas_fill(canvas, (Area){mouth.x - width / 2 + 1, mouth.y + away * (cap.height + 3) - 6, width - 2, 12},
                0x123A2A50U);
    sprite_draw(canvas, &cap, (Point){mouth.x, mouth.y + away * cap.height / 2}, COLOUR_WHITE);
}

static void draw_edge(Canvas *canvas, const Camera *camera, ArtId art, float top) {
    const Sprite strip = lit_sprite(canvas, camera, art, DEPTH_COURSE, 1);
    sprite_draw_strip(canvas, &strip, top + camera->shake.y, camera->x * camera->unit - camera->shake.x);
}

void world_draw_course(Canvas *canvas, const Camera *camera, const Course *course, int32_t pipe_count) {
    const float width = (float)course->rules->pipe_width / WORLD_UNIT * camera->unit;
    const Light *light = &HOURS[camera->hour].lights[DEPTH_COURSE];
    const double left = camera->x - (WORLD_FOLLOW_X + width) / camera->unit;
    for (int32_t index = course_pipes_passed(course, (Length)(left * WORLD_UNIT));; index++) {
        const Pipe pipe = course_pipe(course, index);
        const Point centre = camera_point(camera, (double)pipe.x / WORLD_UNIT, (float)pipe.centre / WORLD_UNIT);
        if (centre.x > STAGE_WIDTH + width || (pipe_count > 0 && index >= pipe_count)) {
            break;
        }
        const float half_gap = (float)pipe.gap / WORLD_UNIT * camera->unit / 2;
        draw_pipe_half(canvas, light, (Point){centre.x, centre.y - half_gap}, width, -1);
        draw_pipe_half(canvas, light, (Point){centre.x, centre.y + half_gap}, width, 1);
    }
    if (course->rules->top_crashes) {
        draw_edge(canvas, camera, ART_THORNS, -WORLD_MAX_SHAKE);
    }
}

void world_draw_ground(Canvas *canvas, const Camera *camera) {
    draw_edge(canvas, camera, ART_GROUND, WORLD_GROUND_Y);
}
