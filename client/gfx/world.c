#include "client/gfx/world.h"

#include <math.h>

#include "common/base/memory.h"

enum {
    SCENERY_LENGTH = 32, /* in world units, before it changes */
    THORNS_Y = 34,       /* where a top that crashes is: just inside the tips of its thorns */
    CLOUD_LOOP = 1900,
    CLOUD_MARGIN = 200,
    VIEW_HEIGHT = 720,
    WIDE_VIEW = 1280, /* of a 16:9 window */
    WIDE_AHEAD = WIDE_VIEW - WORLD_FOLLOW_X,
    NARROW_VIEW = 640,
    NARROW_AHEAD = 510,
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
static const Light DAYLIGHT[DEPTH_COUNT] = {
    {0xFFFFFF, 0}, {0xFFFFFF, 0}, {0xFFFFFF, 0xCDEFF028U}, {0xFFFFFF, 0}, {0xFFFFFF, 0}};
static const Light UNLIT[DEPTH_COUNT] = {{0xFFFFFF, 0}, {0xFFFFFF, 0}, {0xFFFFFF, 0}, {0xFFFFFF, 0}, {0xFFFFFF, 0}};
static const Light TWILIGHT[DEPTH_COUNT] = {{0xFFBCC0, 0xFFA0B068U},
                                            {0xE08CB0, 0xD9779F78U},
                                            {0xB87CA0, 0x8A559660U},
                                            {0x90A0B0, 0x5A3C9068U},
                                            {0xFFF0D8, 0xFF90700CU}};
static const Light MOONLIGHT[DEPTH_COUNT] = {{0x56639F, 0x3A4A9040U},
                                             {0x5866A8, 0x2F448860U},
                                             {0x48508C, 0x232E6858U},
                                             {0x40648C, 0x18285048U},
                                             {0xD0E8F8, 0x60A0FF18U}};

typedef struct {
    ArtId art;
    float top;
    ArtId lamps;
} Strip;

/* From DEPTH_HILLS to DEPTH_BUSHES, as shares of the ground's. */
static const double STRIP_PACES[] = {0.08, 0.2, 0.45};

typedef struct {
    ArtId sky;
    Colour zenith; /* at the top of that drawing */
    ArtId orb;     /* with none, there are no clouds either */
    Point orb_at;
    float orb_scale;
    const Light *lights;
    Strip strips[COUNT_OF(STRIP_PACES)];
    ArtId ground;
    uint32_t soil; /* at the foot of that drawing */
} SceneryArt;

/* clang-format off */
static const SceneryArt SCENERIES[SCENERY_COUNT] = {
    [SCENERY_DAY] = {ART_SKY, 0x3AA5ECFFU, ART_SUN, {960, 170}, 1, DAYLIGHT,
        {{ART_HILLS, 380, ART_NONE}, {ART_TOWN, 440, ART_NONE}, {ART_BUSHES, 562, ART_NONE}}, ART_GROUND, 0xCF975C},
    [SCENERY_DUSK] = {ART_SKY_DUSK, 0x4A45A0FFU, ART_SUN, {930, 440}, 1.6F, TWILIGHT,
        {{ART_HILLS, 380, ART_NONE}, {ART_TOWN, 440, ART_TOWN_LIGHTS}, {ART_BUSHES, 562, ART_NONE}},
        ART_GROUND, 0xCF975C},
    [SCENERY_NIGHT] = {ART_SKY_NIGHT, 0x141A4AFFU, ART_MOON, {960, 160}, 1, MOONLIGHT,
        {{ART_HILLS, 380, ART_NONE}, {ART_TOWN, 440, ART_TOWN_LIGHTS}, {ART_BUSHES, 562, ART_NONE}},
        ART_GROUND, 0xCF975C},
    [SCENERY_MEADOW] = {ART_SKY, 0x3AA5ECFFU, ART_SUN, {960, 170}, 1, DAYLIGHT,
        {{ART_HILLS, 380, ART_NONE}, {ART_MEADOW, 400, ART_NONE}, {ART_BUSHES, 562, ART_NONE}}, ART_GROUND, 0xCF975C},
    [SCENERY_CAVE] = {ART_SKY_CAVE, 0x1D1740FFU, ART_NONE, {0, 0}, 0, UNLIT,
        {{ART_CAVE_FLOOR, 360, ART_NONE}, {ART_CAVE_ROOF, -WORLD_MAX_SHAKE, ART_NONE}, {ART_CAVE_ROCKS, 562, ART_NONE}},
        ART_GROUND_CAVE, 0x382F68},
    [SCENERY_SNOW] = {ART_SKY_SNOW, 0x6F8FE0FFU, ART_SUN, {1010, 330}, 1, DAYLIGHT,
        {{ART_PEAKS, 240, ART_NONE}, {ART_PINES, 455, ART_NONE}, {ART_DRIFTS, 562, ART_NONE}},
        ART_GROUND_SNOW, 0x76A6DC},
};
/* clang-format on */

static const struct {
    Point at;
    float scale;
    double pace;
} CLOUDS[] = {
    {{640, 300}, 0.5F, 0.03}, {{1150, 345}, 0.6F, 0.035}, {{1700, 250}, 0.5F, 0.03},
    {{330, 170}, 1, 0.06},    {{1000, 120}, 0.8F, 0.05},  {{1480, 200}, 1, 0.06},
};

Scenery world_hour(uint64_t seed) {
    return (Scenery)(seed % HOUR_COUNT);
}

void camera_choose_scenery(Camera *camera, const Course *course) {
    static const Scenery JOURNEYS[][SCENERY_CYCLE] = {{SCENERY_MEADOW, SCENERY_CAVE, SCENERY_SNOW, SCENERY_NIGHT},
                                                      {SCENERY_MEADOW, SCENERY_NIGHT, SCENERY_SNOW, SCENERY_CAVE},
                                                      {SCENERY_MEADOW, SCENERY_SNOW, SCENERY_CAVE, SCENERY_NIGHT}};
    for (size_t i = 0; i < SCENERY_CYCLE; i++) {
        camera->sceneries[i] =
            course->rules->set_pieces ? JOURNEYS[course->seed % COUNT_OF(JOURNEYS)][i] : world_hour(course->seed);
    }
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

static Sprite lit_sprite(const Canvas *canvas, const SceneryArt *scenery, ArtId art, Depth depth, float scale) {
    Sprite sprite = sprite_of(canvas, art, scale);
    sprite.light = &scenery->lights[depth];
    return sprite;
}

const Light *world_course_light(const Camera *camera) {
    return &SCENERIES[camera->sceneries[0]].lights[DEPTH_COURSE];
}

/* What hangs in the sky spreads out to fill a taller one. */
static float sky_y(Area view, float y) {
    return view.y + y * (WORLD_GROUND_Y - view.y) / WORLD_GROUND_Y;
}

static void draw_sky(Canvas *canvas, const Camera *camera, const SceneryArt *scenery) {
    const Area view = canvas->layout.whole;
    const Sprite sky = sprite_of(canvas, scenery->sky, 1);
    const Point orb = scenery->orb_at;
    canvas_fill(canvas, (Area){view.x, view.y, view.width, -view.y}, scenery->zenith);
    sprite_draw_strip(canvas, &sky, 0, 0, scenery->zenith);
    if (scenery->orb == ART_NONE) {
        return;
    }
    sprite_draw_art(canvas, scenery->orb, (Point){view.x + orb.x * view.width / WIDE_VIEW, orb.y}, scenery->orb_scale);
    for (size_t i = 0; i < COUNT_OF(CLOUDS); i++) {
        const double along = CLOUDS[i].at.x - camera->x * camera->unit * CLOUDS[i].pace - view.x;
        const float first = view.x + (float)(along - floor(along / CLOUD_LOOP) * CLOUD_LOOP) - CLOUD_MARGIN;
        const Sprite cloud = lit_sprite(canvas, scenery, ART_CLOUD, DEPTH_CLOUDS, CLOUDS[i].scale);
        for (int loop = 0; loop * CLOUD_LOOP < (int)view.width + 2 * CLOUD_MARGIN; loop++) {
            sprite_draw(canvas, &cloud, (Point){first + (float)(loop * CLOUD_LOOP), sky_y(view, CLOUDS[i].at.y)},
                        COLOUR_WHITE);
        }
    }
}

static void draw_distance(Canvas *canvas, const Camera *camera, const SceneryArt *scenery) {
    draw_sky(canvas, camera, scenery);
    for (size_t i = 0; i < COUNT_OF(STRIP_PACES); i++) {
        const Strip *strip = &scenery->strips[i];
        Sprite sprite = lit_sprite(canvas, scenery, strip->art, (Depth)(DEPTH_HILLS + i), 1);
        sprite.layers[1] = strip->lamps;
        sprite_draw_strip(canvas, &sprite, strip->top + camera->shake.y, camera->x * camera->unit * STRIP_PACES[i],
                          COLOUR_NONE);
    }
}

static void draw_edge(Canvas *canvas, const Camera *camera, const SceneryArt *scenery, ArtId art, float top) {
    const Sprite strip = lit_sprite(canvas, scenery, art, DEPTH_COURSE, 1);
    sprite_draw_strip(canvas, &strip, top + camera->shake.y, camera->x * camera->unit - camera->shake.x, COLOUR_NONE);
}

static void draw_soil(Canvas *canvas, const Camera *camera, const SceneryArt *scenery) {
    const Area view = canvas->layout.whole;
    const Area soil = {view.x, VIEW_HEIGHT, view.width, area_bottom(view) - VIEW_HEIGHT};
    canvas_fill(canvas, soil, light_on(&scenery->lights[DEPTH_COURSE], scenery->soil) << 8U | 0xFFU);
    draw_edge(canvas, camera, scenery, scenery->ground, WORLD_GROUND_Y);
}

static bool scenery_changes(const Camera *camera) {
    return camera->sceneries[0] != camera->sceneries[1];
}

/* Stretches of scenery are counted from 0, which also reaches back behind the start. */
static int first_stretch(const Canvas *canvas, const Camera *camera) {
    return (int)fmax(camera_left(camera, canvas) / SCENERY_LENGTH, 0);
}

static float stretch_end(const Camera *camera, int stretch) {
    return camera_point(camera, (stretch + 1) * SCENERY_LENGTH, 0).x;
}

/* Each scenery is clipped to its own stretch, so a change costs no more pixels than one scenery does. */
static void draw_stretches(Canvas *canvas, const Camera *camera,
                           void (*draw)(Canvas *canvas, const Camera *camera, const SceneryArt *scenery)) {
    const Area view = canvas->layout.whole;
    float left = view.x;
    for (int stretch = first_stretch(canvas, camera); left < area_right(view); stretch++) {
        const float right =
            scenery_changes(camera) ? fminf(stretch_end(camera, stretch), area_right(view)) : area_right(view);
        const SDL_Rect clip = canvas_rect(canvas, (Area){left, view.y, right - left, view.height});
        if (clip.w > 0) {
            SDL_RenderSetClipRect(canvas->renderer, &clip);
            draw(canvas, camera, &SCENERIES[camera->sceneries[stretch % SCENERY_CYCLE]]);
        }
        left = right;
    }
    SDL_RenderSetClipRect(canvas->renderer, NULL);
}

/* A bank of mist hides the join. */
static void draw_mist(Canvas *canvas, float x) {
    const Sprite mist = sprite_of(canvas, ART_MIST, 1);
    const float height = (float)layout_pixels(&canvas->layout, mist.height) / canvas->layout.scale;
    for (int i = 0; (float)i * height < VIEW_HEIGHT - canvas->layout.whole.y; i++) {
        sprite_draw(canvas, &mist, (Point){x, VIEW_HEIGHT - ((float)i + 0.5F) * height}, COLOUR_WHITE);
    }
}

void world_draw_scenery(Canvas *canvas, const Camera *camera) {
    draw_stretches(canvas, camera, draw_distance);
    const float right = area_right(canvas->layout.whole) + canvas->assets.art[ART_MIST].width;
    for (int stretch = SDL_max(first_stretch(canvas, camera) - 1, 0);
         scenery_changes(camera) && stretch_end(camera, stretch) < right; stretch++) {
        draw_mist(canvas, stretch_end(camera, stretch));
    }
}

void world_draw_ground(Canvas *canvas, const Camera *camera) {
    draw_stretches(canvas, camera, draw_soil);
}

void world_draw_thorns(Canvas *canvas, const Camera *camera) {
    draw_edge(canvas, camera, &SCENERIES[camera->sceneries[0]], ART_THORNS, -WORLD_MAX_SHAKE);
}

void world_prewarm(Canvas *canvas, const Camera *camera) {
    for (size_t i = 0; i < SCENERY_CYCLE && scenery_changes(camera); i++) {
        draw_distance(canvas, camera, &SCENERIES[camera->sceneries[i]]);
        draw_soil(canvas, camera, &SCENERIES[camera->sceneries[i]]);
        draw_mist(canvas, 0);
    }
}

void world_draw_backdrop(Canvas *canvas, const Camera *camera) {
    const Layout screen = canvas->layout;
    canvas->layout = world_view(&screen);
    canvas->layout.whole.y = VIEW_HEIGHT - canvas->layout.whole.height;
    world_draw_scenery(canvas, camera);
    world_draw_ground(canvas, camera);
    canvas->layout = screen;
}
