#include "client/gfx/world.h"

#include <math.h>

#include "common/base/memory.h"

enum {
    CAP_HEIGHT = 38,
    CAP_OVERHANG = 6,
    THORNS_Y = 34, /* where a top that crashes is: just inside the tips of its thorns */
    CLOUD_LOOP = 1900,
    CLOUD_MARGIN = 200,
    VIEW_HEIGHT = 720,
    WIDE_VIEW = 1280, /* of a 16:9 window */
    WIDE_AHEAD = WIDE_VIEW - WORLD_FOLLOW_X,
    NARROW_VIEW = 640,
    NARROW_AHEAD = 510,
};

#define SOIL 0xCF975CFFU /* at the foot of the ground's drawing */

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
    Colour zenith; /* at the top of that drawing */
    ArtId orb;
    Point orb_at;
    float orb_scale;
    bool lamps;
    Light lights[DEPTH_COUNT];
} HOURS[HOUR_COUNT] = {
    [HOUR_DAY] = {ART_SKY,
                  0x3AA5ECFFU,
                  ART_SUN,
                  {960, 170},
                  1,
                  false,
                  {{0xFFFFFF, 0}, {0xFFFFFF, 0}, {0xFFFFFF, 0xCDEFF028U}, {0xFFFFFF, 0}, {0xFFFFFF, 0}}},
    [HOUR_DUSK] = {ART_SKY_DUSK,
                   0x4A45A0FFU,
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
                    0x141A4AFFU,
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

Layout world_view(const Layout *screen) {
    Layout view = *screen;
    view.scale = screen->scale * fminf(screen->whole.width / NARROW_VIEW, screen->whole.height / VIEW_HEIGHT);
    const float width = (float)view.width / view.scale;
    const float height = (float)view.height / view.scale;
    const float wideness = fminf((width - NARROW_VIEW) / (WIDE_VIEW - NARROW_VIEW), 1);
    const float ahead = NARROW_AHEAD + wideness * (WIDE_AHEAD - NARROW_AHEAD);
    view.whole = (Area){WORLD_FOLLOW_X + ahead - width, (VIEW_HEIGHT - height) / 2, width, height};
    view.safe = view.whole;
    return view;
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

double camera_left(const Camera *camera, const Canvas *canvas) {
    return camera->x - (WORLD_FOLLOW_X - canvas->layout.whole.x) / camera->unit;
}

static Sprite lit_sprite(const Canvas *canvas, const Camera *camera, ArtId art, Depth depth, float scale) {
    Sprite sprite = sprite_of(canvas, art, scale);
    sprite.light = &HOURS[camera->hour].lights[depth];
    return sprite;
}

/* What hangs in the sky spreads out to fill a taller one. */
static float sky_y(Area view, float y) {
    return view.y + y * (WORLD_GROUND_Y - view.y) / WORLD_GROUND_Y;
}

static void draw_sky(Canvas *canvas, const Camera *camera) {
    const Area view = canvas->layout.whole;
    const Sprite sky = sprite_of(canvas, HOURS[camera->hour].sky, 1);
    const Point orb = HOURS[camera->hour].orb_at;
    canvas_fill(canvas, (Area){view.x, view.y, view.width, -view.y}, HOURS[camera->hour].zenith);
    sprite_draw_strip(canvas, &sky, 0, 0, HOURS[camera->hour].zenith);
    sprite_draw_art(canvas, HOURS[camera->hour].orb, (Point){view.x + orb.x * view.width / WIDE_VIEW, orb.y},
                    HOURS[camera->hour].orb_scale);
    for (size_t i = 0; i < COUNT_OF(CLOUDS); i++) {
        const double along = CLOUDS[i].at.x - camera->x * camera->unit * CLOUDS[i].pace - view.x;
        const float first = view.x + (float)(along - floor(along / CLOUD_LOOP) * CLOUD_LOOP) - CLOUD_MARGIN;
        const Sprite cloud = lit_sprite(canvas, camera, ART_CLOUD, DEPTH_CLOUDS, CLOUDS[i].scale);
        for (int loop = 0; loop * CLOUD_LOOP < (int)view.width + 2 * CLOUD_MARGIN; loop++) {
            sprite_draw(canvas, &cloud, (Point){first + (float)(loop * CLOUD_LOOP), sky_y(view, CLOUDS[i].at.y)},
                        COLOUR_WHITE);
        }
    }
}

void world_draw_scenery(Canvas *canvas, const Camera *camera) {
    const double scroll = camera->x * camera->unit;
    draw_sky(canvas, camera);
    for (size_t i = 0; i < COUNT_OF(STRIPS); i++) {
        Sprite strip = lit_sprite(canvas, camera, STRIPS[i].art, STRIPS[i].depth, 1);
        strip.layers[1] = HOURS[camera->hour].lamps ? STRIPS[i].lamps : ART_NONE;
        sprite_draw_strip(canvas, &strip, STRIPS[i].top + camera->shake.y, scroll * STRIPS[i].pace, COLOUR_NONE);
    }
}

/* `away` is 1 for the half that stands on the ground and -1 for the half that hangs. The shaft is as wide as what a
 * bird can hit, and the cap a little wider. */
static void draw_pipe_half(Canvas *canvas, const Light *light, Point mouth, float width, float away) {
    const Sprite shaft = {.layers = {ART_PIPE}, .width = width, .height = WORLD_GROUND_Y, .light = light};
    const Sprite cap = {
        .layers = {ART_PIPE_CAP}, .width = width + 2 * CAP_OVERHANG, .height = CAP_HEIGHT, .light = light};
    const float length = away > 0 ? WORLD_GROUND_Y - mouth.y : mouth.y - canvas->layout.whole.y;
    for (int along = 0; (float)along < length; along += WORLD_GROUND_Y - 2) {
        sprite_draw(canvas, &shaft, (Point){mouth.x, mouth.y + away * ((float)along + (shaft.height + cap.height) / 2)},
                    COLOUR_WHITE);
    }
    canvas_fill(canvas, (Area){mouth.x - width / 2 + 1, mouth.y + away * (cap.height + 3) - 6, width - 2, 12},
                0x123A2A50U);
    sprite_draw(canvas, &cap, (Point){mouth.x, mouth.y + away * cap.height / 2}, COLOUR_WHITE);
}

static void draw_edge(Canvas *canvas, const Camera *camera, ArtId art, float top) {
    const Sprite strip = lit_sprite(canvas, camera, art, DEPTH_COURSE, 1);
    sprite_draw_strip(canvas, &strip, top + camera->shake.y, camera->x * camera->unit - camera->shake.x, COLOUR_NONE);
}

void world_draw_course(Canvas *canvas, const Camera *camera, const Course *course, int32_t pipe_count) {
    const float width = (float)course->rules->pipe_width / WORLD_UNIT * camera->unit;
    const Light *light = &HOURS[camera->hour].lights[DEPTH_COURSE];
    const double left = camera_left(camera, canvas) - width / camera->unit;
    for (int32_t index = course_pipes_passed(course, (Length)(left * WORLD_UNIT));; index++) {
        const Pipe pipe = course_pipe(course, index);
        const Point centre = camera_point(camera, (double)pipe.x / WORLD_UNIT, (float)pipe.centre / WORLD_UNIT);
        if (centre.x > area_right(canvas->layout.whole) + width || (pipe_count > 0 && index >= pipe_count)) {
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
    const Area view = canvas->layout.whole;
    const Area soil = {view.x, VIEW_HEIGHT, view.width, area_bottom(view) - VIEW_HEIGHT};
    canvas_fill(canvas, soil, light_on(&HOURS[camera->hour].lights[DEPTH_COURSE], SOIL >> 8U) << 8U | 0xFFU);
    draw_edge(canvas, camera, ART_GROUND, WORLD_GROUND_Y);
}

void world_draw_backdrop(Canvas *canvas, const Camera *camera) {
    const Layout screen = canvas->layout;
    canvas->layout = world_view(&screen);
    canvas->layout.whole.y = VIEW_HEIGHT - canvas->layout.whole.height;
    world_draw_scenery(canvas, camera);
    world_draw_ground(canvas, camera);
    canvas->layout = screen;
}
