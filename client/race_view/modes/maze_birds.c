#include "client/race_view/modes/maze_birds.h"

#include <math.h>

#include "client/gfx/bird_art.h"
#include "client/gfx/translucent_layer.h"

#define OWN_SCALE 0.72F
#define RIVAL_SCALE 0.52F
#define OWN_RIM 5.0F
#define GHOST_OPACITY 0.8F
#define LIFT 5.0F /* so that its feet, and not its middle, are on the path */

enum {
    TICKS_SHOWN_CAUGHT = TICKS_PER_SECOND,
};

const char *maze_direction(Press heading) {
    static const char *const NAMES[PRESS_COUNT] = {"down", "up", "down", "left", "right"};
    return NAMES[heading];
}

static bool is_walking(const Run *run, const MazeGrid *grid) {
    const Tile ahead = tile_beside(maze_tile_at(run->bird.x, run->bird.y), run->maze.heading);
    const bool at_centre = (run->bird.x + run->bird.y) % WORLD_UNIT == 0;
    return run->end == END_NONE && run->maze.heading != PRESS_NONE && (!at_centre || maze_is_path(grid, ahead));
}

static Actor walker(const RaceScene *scene, const BirdFrame *bird) {
    const Run *run = &bird->run;
    const BirdFigure figure =
        bird_art_figure(scene->sight.seats[bird->seat].avatar.look, bird->own ? OWN_SCALE : RIVAL_SCALE);
    Actor actor = bird_art_actor(&figure);
    actor.upright = true;
    actor.rim = bird->own ? OWN_RIM : 0;
    actor.act = (Act){"bird", "walk", "eat", maze_direction(run->maze.heading)};
    actor.seconds = is_walking(run, &scene->sight.course->maze) ? (float)bird->tick / TICKS_PER_SECOND : 0;
    if (!bird_alive(&run->bird) || run->end == END_FINISHED) {
        actor.act = (Act){.actor = "bird", .status = run->end == END_FINISHED ? "hang" : "crash"};
        actor.seconds = (float)(bird->tick - run->tick + run->bird.arc_age) / TICKS_PER_SECOND;
    }
    return actor;
}

static SDL_Rect draw_at_pose(const RaceScene *scene, Canvas *canvas, const Actor *actor, const Pose *pose) {
    const Point at = camera_point(&scene->camera, pose->x, pose->y);
    return actor_draw(canvas, actor, (Point){at.x, at.y - LIFT}, COLOUR_WHITE);
}

static Actor ghost_walker(Press heading) {
    return (Actor){.act = {"ghost", "walk", "eat", maze_direction(heading)}, .scale = RIVAL_SCALE, .upright = true};
}

/* One that has stopped for good would be mistaken for something in the way. */
static bool rival_shows(const BirdFrame *bird) {
    return bird->opacity >= 0.5F && (bird->run.end == END_NONE || bird->tick - bird->run.tick < TICKS_SHOWN_CAUGHT);
}

void maze_birds_draw_others(const RaceScene *scene, Canvas *canvas) {
    const RaceFrame *frame = scene->sight.frame;
    TranslucentLayer translucent = translucent_begin(canvas);
    for (uint32_t i = frame->bird_count; i-- > 0 && scene->sight.rival_opacity > 0;) {
        const BirdFrame *bird = &frame->birds[i];
        if (bird != scene->followed && !bird->own && rival_shows(bird)) {
            const Actor actor = walker(scene, bird);
            translucent_cover(&translucent, canvas, draw_at_pose(scene, canvas, &actor, &bird->pose));
        }
    }
    /* They need to be more solid on dark paving than against the sky; but a crowd would drown the spooks. */
    translucent_end(&translucent, canvas,
                    sqrtf(scene->sight.rival_opacity) * (1 - (float)frame->alive / (2 * MAX_BIRDS)));
    translucent = translucent_begin(canvas);
    for (const GhostFrame *ghost = frame->ghosts; ghost < frame->ghosts + frame->ghost_count; ghost++) {
        if (ghost->bird.run.end == END_NONE) {
            const Actor actor = ghost_walker(ghost->bird.run.maze.heading);
            translucent_cover(&translucent, canvas, draw_at_pose(scene, canvas, &actor, &ghost->bird.pose));
        }
    }
    translucent_end(&translucent, canvas, GHOST_OPACITY);
}

/* Under a rival that is being watched, who has no rim. */
static void draw_spotlight(Canvas *canvas, Point at) {
    sprite_draw(canvas, &(Sprite){.layers = {ART_DISC}, .width = 72, .height = 72}, at, 0xFFFFFFB0U);
}

void maze_birds_draw_followed(const RaceScene *scene, Canvas *canvas) {
    const BirdFrame *bird = scene->followed;
    if (bird == NULL || (bird->own && bird->opacity == 0)) {
        return;
    }
    const Actor actor = walker(scene, bird);
    if (bird->own) {
        draw_at_pose(scene, canvas, &actor, &bird->pose);
    } else { /* on the layer that its images are made for */
        draw_spotlight(canvas, camera_point(&scene->camera, bird->pose.x, bird->pose.y));
        TranslucentLayer translucent = translucent_begin(canvas);
        translucent_cover(&translucent, canvas, draw_at_pose(scene, canvas, &actor, &bird->pose));
        translucent_end(&translucent, canvas, 1);
    }
}

static void prewarm_walker(const RaceScene *scene, Canvas *canvas, const BirdFrame *bird) {
    Actor actor = walker(scene, bird);
    actor.act = (Act){"bird", "walk", "eat", "up"};
    actor_prewarm(canvas, &actor);
}

void maze_birds_prewarm(const RaceScene *scene, Canvas *canvas) {
    const RaceFrame *frame = scene->sight.frame;
    draw_spotlight(canvas, (Point){0, 0});
    if (frame->own != NULL) {
        prewarm_walker(scene, canvas, frame->own);
    }
    const TranslucentLayer translucent = translucent_begin(canvas);
    const Actor ghost = ghost_walker(PRESS_UP);
    actor_prewarm(canvas, &ghost);
    for (const BirdFrame *bird = frame->birds; bird < frame->birds + frame->bird_count; bird++) {
        if (!bird->own) {
            prewarm_walker(scene, canvas, bird);
        }
    }
    translucent_end(&translucent, canvas, 1);
}
