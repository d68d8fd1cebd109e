#include "client/race_view/modes/feast.h"

#include "client/race_view/scene/badges.h"

#include <math.h>

#include "client/gfx/translucent_layer.h"
#include "client/race_view/scene/birds.h"

#define SPOOK_CORE 23.0F /* every body is solid well beyond this, from its drawing's centre */
#define SPOOK_RIM 2.5F   /* so that it stands out from any sky */
#define FROZEN_OPACITY 0.66F
#define THAWING_OPACITY 0.85F
#define ICE 0x9FE4FFFFU

enum {
    THREAD_TICKS = 2, /* between dots */
    LAST_SECONDS = 30,
    COUNTERS = 4,
    COUNTER_WIDTH = 126,
    COUNTER_HEIGHT = 57,
    FREEZE_WIDTH = 270,
    FREEZE_HEIGHT = 30,
    DISPLAY_HEIGHT = 164,
};

static const char *const BODIES[SPOOK_COUNT] = {[SPOOK_RED] = "red_spook",
                                                [SPOOK_PINK] = "pink_spook",
                                                [SPOOK_BLUE] = "blue_spook",
                                                [SPOOK_ORANGE] = "orange_spook"};

static const LabelStyle CAPTION = {.size = RACE_TEXT_SIZE, .colour = 0xC9BFD6FFU};
static const LabelStyle FIGURE = {.size = 30, .colour = COLOUR_WHITE};

static float sway_time(const RaceScene *scene) {
    return scene->sight.reduced_motion ? 0 : (float)scene->now;
}

static Actor upright(const RaceScene *scene, const char *name, float scale) {
    return (Actor){.act = {.actor = name}, .seconds = sway_time(scene), .scale = scale, .upright = true};
}

static void draw_pellet(const RaceScene *scene, Canvas *canvas, bool power, Point at) {
    if (power) {
        const Actor actor = upright(scene, "power", 1);
        actor_draw(canvas, &actor, at, COLOUR_WHITE);
    } else {
        sprite_draw_art(canvas, ART_PELLET, at, 1);
    }
}

static void draw_dot(const RaceScene *scene, Canvas *canvas, Point at) {
    const Colour colour = scene->camera.hour == HOUR_NIGHT ? 0xFFFFFF98U : 0x33284A68U;
    sprite_draw(canvas, &(Sprite){.layers = {ART_DISC}, .width = 5, .height = 5}, at, colour);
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
        const Point at = camera_point(&scene->camera, (double)(bird.x + lap * feast->lap_length) / WORLD_UNIT,
                                      (float)bird.y / WORLD_UNIT);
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
        const Point at = camera_point(&scene->camera, (double)pellet.x / WORLD_UNIT, (float)pellet.y / WORLD_UNIT);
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

static bool is_thawing(const Run *run) {
    return run->feast.frozen_for > 0 && run->feast.frozen_for <= RACE_THAW_TICKS;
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
    Actor body = upright(scene, BODIES[id], spook_scale(scene));
    Actor face = upright(scene, "spook", body.scale);
    body.rim = SPOOK_RIM;
    const char *still = is_thawing(run) ? "thawing" : "frozen";
    face.act.status = spook.frozen ? still : "patrol";
    face.act.direction = spook.speed_x < 0 ? "left" : "right";
    body.seconds = spook.frozen ? 0 : body.seconds;
    if (spook.sent_home) {
        face.act.status = "home";
    } else {
        translucent_cover(translucent, canvas, actor_draw(canvas, &body, at, COLOUR_WHITE));
    }
    translucent_cover(translucent, canvas, actor_draw(canvas, &face, at, COLOUR_WHITE));
}

static void draw_world(const RaceScene *scene, Canvas *canvas) {
    const Run *run = race_followed_run(scene);
    if (run != NULL) {
        draw_thread(scene, canvas, run);
        draw_pellets(scene, canvas, run);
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
    const float frozen_opacity = is_thawing(run) ? THAWING_OPACITY : FROZEN_OPACITY;
    /* Even when solid: SDL allocates whenever an image is drawn on another target than the last. */
    TranslucentLayer translucent = translucent_begin(canvas);
    for (SpookId id = 0; id < SPOOK_COUNT; id++) {
        draw_spook(scene, canvas, run, id, &translucent);
    }
    translucent_end(&translucent, canvas, run->feast.frozen_for > 0 ? frozen_opacity : 1);
}

/* In two rows; or in one, where the window is too low for them. */
static Grid counters_grid(const RaceScene *scene) {
    const Layout *layout = &scene->sight.layout;
    const Area first = {scene->places.top.x + 16, scene->places.top.y + 5, COUNTER_WIDTH, COUNTER_HEIGHT};
    return (Grid){first, layout->compact && !layout->upright ? COUNTERS : COUNTERS / 2, COUNTERS, 0};
}

static Area draw_panel(const RaceScene *scene, Canvas *canvas) {
    const Area top = scene->places.top;
    const Area last = grid_cell(counters_grid(scene), COUNTERS - 1);
    const Area panel = {top.x, top.y, area_right(last) + 2 - top.x, area_bottom(last) + 5 - top.y};
    sprite_draw_rounded(canvas, panel, 16, RACE_GLASS);
    return panel;
}

static void draw_counter(Canvas *canvas, Area cell, const char *caption, Colour colour, const char *figures) {
    const Point at = {cell.x, cell.y + 14};
    label_draw(canvas, at, CAPTION, caption);
    label_draw_figures(canvas, (Point){at.x, at.y + 27}, (LabelStyle){.size = FIGURE.size, .colour = colour}, figures);
}

static void draw_freeze(Canvas *canvas, Area panel, Tick left, Tick whole) {
    const Area area = {area_right(panel) - FREEZE_WIDTH, area_bottom(panel) + 6, FREEZE_WIDTH, FREEZE_HEIGHT};
    const Area track = {area.x + 110, area.y + 9, area.width - 124, 12};
    const bool thawing = left <= RACE_THAW_TICKS;
    const Colour colour = thawing ? COLOUR_GOLD : ICE;
    sprite_draw_rounded(canvas, area, 12, RACE_GLASS);
    label_draw(canvas, (Point){area.x + 16, area.y + 15}, (LabelStyle){.size = CAPTION.size, .colour = colour},
               thawing ? "Thawing!" : "Frozen");
    sprite_draw_rounded(canvas, track, 6, COLOUR_MUTED);
    sprite_draw_rounded(canvas, (Area){track.x, track.y, 13 + (track.width - 13) * (float)left / (float)whole, 12}, 6,
                        colour);
}

static void draw_display(const RaceScene *scene, Canvas *canvas) {
    const Run *run = race_followed_run(scene);
    const int32_t spent = min_i32(race_followed_time(scene), FEAST_LIMIT / TICKS_PER_SECOND * 100);
    const int32_t left = FEAST_LIMIT / TICKS_PER_SECOND - spent / 100;
    char text[16];
    const Grid grid = counters_grid(scene);
    const Area panel = draw_panel(scene, canvas);
    text_format(text, sizeof text, "%d", scene->followed == NULL ? 0 : (int)scene->followed->run.score);
    draw_counter(canvas, grid_cell(grid, 0), "Score", COLOUR_GOLD, text);
    text_format(text, sizeof text, "%d:%02d", (int)left / 60, (int)left % 60);
    draw_counter(canvas, grid_cell(grid, 2), left <= LAST_SECONDS ? "Hurry!" : "Time left",
                 left <= LAST_SECONDS ? 0xFFA9A0FFU : COLOUR_WHITE, text);
    draw_counter(canvas, grid_cell(grid, 3), "Time spent", COLOUR_WHITE, race_time_text(spent).text);
    if (run == NULL) {
        return;
    }
    text_format(text, sizeof text, "%d", (int)run->feast.pellets_left);
    draw_counter(canvas, grid_cell(grid, 1), "Pellets left", COLOUR_WHITE, text);
    if (run->feast.frozen_for > 0 && run->end == END_NONE) {
        draw_freeze(canvas, panel, run->feast.frozen_for, scene->sight.course->rules->feast.freeze_ticks);
    }
}

static void prewarm_world(const RaceScene *scene, Canvas *canvas) {
    const TranslucentLayer translucent = translucent_begin(canvas);
    Actor actor = upright(scene, "spook", spook_scale(scene));
    actor.act.direction = "left";
    actor_prewarm(canvas, &actor);
    for (SpookId id = 0; id < SPOOK_COUNT; id++) {
        actor.act.actor = BODIES[id];
        actor.rim = SPOOK_RIM;
        actor_prewarm(canvas, &actor);
    }
    translucent_end(&translucent, canvas, 1);
    actor = upright(scene, "power", 1);
    actor_prewarm(canvas, &actor);
    draw_pellet(scene, canvas, false, (Point){0, 0});
    draw_dot(scene, canvas, (Point){0, 0});
}

static void prewarm_display(const RaceScene *scene, Canvas *canvas) {
    const Area panel = draw_panel(scene, canvas);
    draw_counter(canvas, panel, "", COLOUR_WHITE, RACE_FIGURES);
    draw_freeze(canvas, panel, 1, 1);
}

const ModeDrawing FEAST_DRAWING = {.draw_world = draw_world,
                                   .draw_front = draw_front,
                                   .draw_display = draw_display,
                                   .prewarm_world = prewarm_world,
                                   .prewarm_display = prewarm_display,
                                   .feed_top = DISPLAY_HEIGHT,
                                   .restarts = true,
                                   .keeps_score = true,
                                   .eats = true};
