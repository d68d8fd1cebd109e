#include "client/race_view/modes/maze.h"

#include <math.h>

#include "client/gfx/actor.h"
#include "client/race_view/modes/maze_birds.h"
#include "client/race_view/modes/maze_garden.h"
#include "client/race_view/modes/maze_layout.h"
#include "client/race_view/modes/spook_art.h"
#include "client/race_view/scene/badges.h"
#include "common/sim/modes/maze_spooks.h"

#define POWER_SCALE 0.95F
#define SPOOK_SCALE 0.8F

static void draw_pellet(const RaceScene *scene, Canvas *canvas, bool power, Point at) {
    if (power) {
        const Actor actor = race_ornament(scene, "power", POWER_SCALE);
        actor_draw(canvas, &actor, at, COLOUR_WHITE);
    } else {
        sprite_draw_art(canvas, ART_MAZE_PELLET, at, 1);
    }
}

static void point_out(const RaceScene *scene, Canvas *canvas, Point at) {
    const Actor ripple = race_ornament(scene, "ripple", 1);
    actor_draw(canvas, &ripple, at, COLOUR_WHITE);
    sprite_draw_art(canvas, ART_POINTER, (Point){at.x, at.y - 30 - 10 * fabsf(sinf(race_sway_time(scene) * 6))}, 1);
}

/* Over the rivals, so that no crowd hides one. */
static void draw_pellets(const RaceScene *scene, Canvas *canvas, const Run *run) {
    const MazeGrid *grid = &scene->sight.course->maze;
    for (Tile tile = 0; tile < MAZE_TILES; tile++) {
        if (maze_has_pellet(&run->maze, grid, tile)) {
            draw_pellet(scene, canvas, grid->tiles[tile] == TILE_POWER, maze_tile_point(scene, tile));
            if (run->maze.pellets_left <= RACE_LAST_PELLETS) {
                point_out(scene, canvas, maze_tile_point(scene, tile));
            }
        }
    }
}

/* On the pen's floor, where the eye need not leave the maze for it. */
static void draw_freeze(const RaceScene *scene, Canvas *canvas, Tick left) {
    const Point pen = maze_tile_point(scene, MAZE_PEN);
    const Area track = {pen.x - 66, pen.y - 11, 132, 22};
    const float filled = track.height + 2 + (track.width - track.height - 2) * (float)left / MAZE_FREEZE_TICKS;
    sprite_draw_rounded(canvas, track, 11, COLOUR_INK);
    sprite_draw_rounded(canvas, area_grown((Area){track.x, track.y, filled, track.height}, -3), 6,
                        left <= RACE_THAW_TICKS ? COLOUR_GOLD : RACE_ICE);
}

static void draw_world(const RaceScene *scene, Canvas *canvas) {
    const Run *run = race_followed_run(scene);
    maze_garden_draw(scene, canvas);
    maze_birds_draw_others(scene, canvas);
    if (run != NULL) {
        draw_pellets(scene, canvas, run);
    }
    if (run != NULL && run->maze.frozen_for > 0 && run->end == END_NONE) {
        draw_freeze(scene, canvas, run->maze.frozen_for);
    }
}

static void draw_spooks(const RaceScene *scene, Canvas *canvas, const Run *run) {
    const Rules *rules = scene->sight.course->rules;
    const bool awake = run->maze.frozen_for == 0 && run->end == END_NONE;
    const double ahead = awake ? fmin(fmax(scene->followed->tick - run->tick, 0), 1) : 0;
    TranslucentLayer translucent = translucent_begin(canvas);
    for (SpookId id = 0; id < SPOOK_COUNT; id++) {
        MazeSpook spook = run->maze.spooks[id];
        spook.along += spook.waits > 0 ? 0 : (Length)(ahead * maze_spook_speed(rules));
        const SpookFigure figure = {.id = id,
                                    .scale = SPOOK_SCALE,
                                    .seconds = race_sway_time(scene),
                                    .direction = maze_direction(spook.heading),
                                    .frozen_for = run->maze.frozen_for,
                                    .hunting = maze_spooks_hunt(rules, run->tick)};
        spook_art_draw(canvas, &translucent, &figure,
                       race_world_point(scene, maze_spook_x(&spook), maze_spook_y(&spook)));
    }
    translucent_end(&translucent, canvas, spook_art_opacity(run->maze.frozen_for));
}

static void draw_front(const RaceScene *scene, Canvas *canvas) {
    if (scene->followed != NULL) {
        draw_spooks(scene, canvas, &scene->followed->run);
    }
    maze_birds_draw_followed(scene, canvas);
}

static void draw_display(const RaceScene *scene, Canvas *canvas) {
    const MazeLayout layout = maze_layout(&scene->sight);
    pellet_counters_draw(scene, canvas, layout.counters, layout.shape, MAZE_LIMIT);
}

static void prewarm_world(const RaceScene *scene, Canvas *canvas) {
    const Actor ornaments[] = {race_ornament(scene, "power", POWER_SCALE), race_ornament(scene, "ripple", 1)};
    maze_garden_draw(scene, canvas);
    draw_pellet(scene, canvas, false, (Point){0, 0});
    spook_art_prewarm(canvas, SPOOK_SCALE);
    maze_birds_prewarm(scene, canvas);
    actor_prewarm(canvas, &ornaments[0]);
    actor_prewarm(canvas, &ornaments[1]);
    point_out(scene, canvas, (Point){0, 0});
    draw_freeze(scene, canvas, 1);
}

static void prewarm_display(const RaceScene *scene, Canvas *canvas) {
    (void)scene;
    pellet_counters_prewarm(canvas);
}

const ModeDrawing MAZE_DRAWING = {.arrange = maze_arrange,
                                  .places = maze_places,
                                  .draw_world = draw_world,
                                  .draw_front = draw_front,
                                  .draw_display = draw_display,
                                  .prewarm_world = prewarm_world,
                                  .prewarm_display = prewarm_display,
                                  .keeps_score = true};
