#include "client/race_view/modes/feast.h"

#include <math.h>

#include "client/race_view/modes/lap_map.h"
#include "client/race_view/modes/pellet_counters.h"
#include "client/race_view/modes/spook_art.h"
#include "client/race_view/scene/badges.h"
#include "client/race_view/scene/birds.h"

enum {
    THREAD_TICKS = 2, /* between dots */
    FREEZE_WIDTH = 240,
    FREEZE_HEIGHT = 30,
    MAP_HEIGHT = 62,
    PANEL_GAP = 6,
};

static void draw_pellet(const RaceScene *scene, Canvas *canvas, bool power, Point at) {
    if (power) {
        const Actor actor = race_ornament(scene, "power", 1);
        actor_draw(canvas, &actor, at, COLOUR_WHITE);
    } else {
        sprite_draw_art(canvas, ART_PELLET, at, 1);
    }
}

static void draw_dot(const RaceScene *scene, Canvas *canvas, Point at) {
    const Colour colour = scene->camera.sceneries[0] == SCENERY_NIGHT ? 0xFFFFFF98U : 0x33284A68U;
    sprite_draw(canvas, &(Sprite){.layers = {ART_DISC}, .width = 5, .height = 5}, at, colour);
    if (scene->sight.course->rules->set_pieces) { /* which pass through dark places and light */
        sprite_draw(canvas, &(Sprite){.layers = {ART_DISC}, .width = 3, .height = 3}, at, 0xFFFFFFD0U);
    }
}

/* The flight that the pellets were laid along, as far as it leads to one that is left. It shows where to flap. */
static void draw_thread(const RaceScene *scene, Canvas *canvas, const Run *run) {
    const Course *course = scene->sight.course;
    const FeastCourse *feast = &course->feast;
    const Length left = (Length)(camera_left(&scene->camera, canvas) * WORLD_UNIT);
    for (FeastFlight flight = feast_flight_start(course); flight.tick < FEAST_MAX_FLIGHT;) {
        const Tick tick = flight.tick;
        feast_flight_step(&flight, course);
        const Bird bird = flight.bird;
        const int32_t next = feast_pellet_from(course, bird.x);
        const bool run_up = bird.x < feast->lap_start;
        if (tick % THREAD_TICKS != 0 || next >= feast->pellet_count || feast_pellet(run, course, next).eaten) {
            continue;
        }
        const int32_t lap = run_up ? 0 : max_i32(left - bird.x + feast->lap_length - 1, 0) / feast->lap_length;
        const Point at = race_world_point(scene, bird.x + lap * feast->lap_length, bird.y);
        if (race_in_sight(scene, at)) {
            draw_dot(scene, canvas, at);
        }
    }
}

static void draw_pellets(const RaceScene *scene, Canvas *canvas, const Run *run) {
    const Course *course = scene->sight.course;
    const double left = camera_left(&scene->camera, canvas) - 1;
    for (int32_t number = feast_pellet_from(course, (Length)(left * WORLD_UNIT));; number++) {
        const Pellet pellet = feast_pellet(run, course, number);
        const Point at = race_world_point(scene, pellet.x, pellet.y);
        if (at.x > area_right(scene->view.whole) + 40) {
            break;
        }
        if (!pellet.eaten) {
            draw_pellet(scene, canvas, pellet.power, at);
        }
    }
}

static float spook_scale(const RaceScene *scene) {
    return (float)SPOOK_RADIUS / WORLD_UNIT * scene->camera.unit / SPOOK_CORE;
}

static void draw_spook(const RaceScene *scene, Canvas *canvas, const Run *run, SpookId id,
                       TranslucentLayer *translucent) {
    const Spook spook = feast_spook(run, scene->sight.course, id, (Length)(scene->camera.x * WORLD_UNIT));
    const bool moves = !spook.frozen && run->end == END_NONE;
    const double ahead = moves ? fmin(fmax(scene->followed->tick - run->tick, 0), 1) : 0;
    const Point at = camera_point(&scene->camera, (spook.x + spook.speed_x * ahead) / WORLD_UNIT,
                                  (float)(spook.y + spook.speed_y * ahead) / WORLD_UNIT);
    if (!race_in_sight(scene, at)) {
        return;
    }
    const SpookFigure figure = {.id = id,
                                .scale = spook_scale(scene),
                                .seconds = race_sway_time(scene),
                                .direction = spook.speed_x < 0 ? "left" : "right",
                                .frozen_for = run->feast.frozen_for,
                                .sent_home = spook.sent_home};
    spook_art_draw(canvas, translucent, &figure, at);
}

static void draw_world(const RaceScene *scene, Canvas *canvas) {
    const Run *run = race_followed_run(scene);
    if (run != NULL) {
        draw_thread(scene, canvas, run);
        draw_pellets(scene, canvas, run);
        lap_map_draw_arrow(scene, canvas, run);
    }
}

/* Spooks are in front, so that no rival or name can hide one. */
static void draw_front(const RaceScene *scene, Canvas *canvas) {
    const Run *run = race_followed_run(scene);
    if (run == NULL) {
        return;
    }
    if (run->feast.caught_by == 0) {
        race_birds_draw_restart(scene, canvas);
    }
    TranslucentLayer translucent = translucent_begin(canvas);
    for (SpookId id = 0; id < SPOOK_COUNT; id++) {
        draw_spook(scene, canvas, run, id, &translucent);
    }
    translucent_end(&translucent, canvas, spook_art_opacity(run->feast.frozen_for));
}

static void draw_freeze(Canvas *canvas, Area area, Tick left, Tick whole) {
    const Area track = {area.x + 110, area.y + 9, area.width - 124, 12};
    const bool thawing = left <= RACE_THAW_TICKS;
    const Colour colour = thawing ? COLOUR_GOLD : RACE_ICE;
    sprite_draw_rounded(canvas, area, 12, RACE_GLASS);
    label_draw(canvas, (Point){area.x + 16, area.y + 15}, (LabelStyle){.size = RACE_TEXT_SIZE, .colour = colour},
               thawing ? "Thawing!" : "Frozen");
    sprite_draw_rounded(canvas, track, 6, COLOUR_MUTED);
    sprite_draw_rounded(canvas, (Area){track.x, track.y, 13 + (track.width - 13) * (float)left / (float)whole, 12}, 6,
                        colour);
}

typedef struct {
    CountersShape shape;
    Area counters;
    Area map;
    Area freeze;
} Panels;

/* The map is under the counters; or, upright, beside them and under the corner's button. */
static Panels arrange_panels(const RaceScene *scene) {
    const Layout *layout = &scene->sight.layout;
    const HudPlaces *places = &scene->places;
    const CountersShape shape = layout->compact && !layout->upright ? COUNTERS_ROW : COUNTERS_SQUARE;
    const Area counters = pellet_counters_area((Point){places->top.x, places->top.y}, shape);
    const float below = area_bottom(counters) + PANEL_GAP;
    Panels panels = {shape,
                     counters,
                     {counters.x, below, FREEZE_WIDTH, MAP_HEIGHT},
                     {area_right(counters) - FREEZE_WIDTH, below, FREEZE_WIDTH, FREEZE_HEIGHT}};
    if (layout->upright) {
        const float left = area_right(counters) + PANEL_GAP;
        panels.map = (Area){left, area_bottom(counters) - MAP_HEIGHT, area_right(places->middle) - left, MAP_HEIGHT};
    } else if (shape == COUNTERS_SQUARE) {
        panels.freeze.y += MAP_HEIGHT + PANEL_GAP;
    }
    return panels;
}

static float display_bottom(const RaceScene *scene) {
    const Panels panels = arrange_panels(scene);
    return fmaxf(area_bottom(panels.map), area_bottom(panels.freeze));
}

static void draw_display(const RaceScene *scene, Canvas *canvas) {
    const Run *run = race_followed_run(scene);
    const Panels panels = arrange_panels(scene);
    pellet_counters_draw(scene, canvas, (Point){panels.counters.x, panels.counters.y}, panels.shape, FEAST_LIMIT);
    if (run == NULL) {
        return;
    }
    lap_map_draw(scene, canvas, run, panels.map);
    if (run->feast.frozen_for > 0 && run->end == END_NONE) {
        draw_freeze(canvas, panels.freeze, run->feast.frozen_for, scene->sight.course->rules->feast.freeze_ticks);
    }
}

static void prewarm_world(const RaceScene *scene, Canvas *canvas) {
    spook_art_prewarm(canvas, spook_scale(scene));
    const Actor actor = race_ornament(scene, "power", 1);
    actor_prewarm(canvas, &actor);
    draw_pellet(scene, canvas, false, (Point){0, 0});
    draw_dot(scene, canvas, (Point){0, 0});
    lap_map_prewarm_arrow(canvas);
}

static void prewarm_display(const RaceScene *scene, Canvas *canvas) {
    pellet_counters_prewarm(canvas);
    draw_freeze(canvas, arrange_panels(scene).freeze, 1, 1);
    lap_map_prewarm(canvas);
}

const ModeDrawing FEAST_DRAWING = {.draw_world = draw_world,
                                   .draw_front = draw_front,
                                   .draw_display = draw_display,
                                   .prewarm_world = prewarm_world,
                                   .prewarm_display = prewarm_display,
                                   .display_bottom = display_bottom,
                                   .restarts = true,
                                   .keeps_score = true,
                                   .eats = true};
