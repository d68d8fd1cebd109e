#include "client/race_view/scene/birds.h"

#include <math.h>

#include "client/gfx/bird_art.h"
#include "client/gfx/translucent_layer.h"
#include "common/sim/mode.h"
#include "common/sim/modes/restart.h"

#define OWN_RIM 4.5F
#define GHOST_OPACITY 0.72F
#define MARK_SCALE 0.75F

enum {
    FADE_LEVELS = 4, /* each that is in use costs a layer */
};

static Actor actor_for(const RaceScene *scene, const BirdFrame *bird) {
    const Course *course = scene->sight.course;
    const Pose *pose = &bird->pose;
    const BirdFigure figure =
        bird_art_figure(scene->sight.seats[bird->seat].avatar.look, bird_art_scale(course->rules, scene->camera.unit));
    const float climb = pose->arc == ARC_FLAP ? (float)course->rules->flap_speed / (float)course->rules->gravity : 0;
    Actor actor = bird_art_actor(&figure);
    float ticks = pose->arc_age;
    const float finished_for = race_seconds_since_finish(bird);
    if (finished_for > 0) {
        actor.act.status = "hang";
        ticks = finished_for * TICKS_PER_SECOND;
    } else if (pose->state == BIRD_CRASHED || pose->state == BIRD_DOWN) {
        actor.act.status = "crash";
    } else if (pose->state == BIRD_FLYING) {
        actor.act.status = ticks < climb ? "rise" : "fall";
        ticks -= ticks < climb ? 0 : climb;
    } else if (scene->sight.frame->tick < 0 || course->mode->waits) {
        /* Timed back from go, so that the player's bird is level and in its place just then. */
        actor.act.status = "hang";
        ticks = (float)fabs(scene->sight.frame->tick) + (bird->own ? 0 : (float)bird->seat * 23);
    } else {
        actor.act.status = "glide";
    }
    actor.seconds = ticks / TICKS_PER_SECOND;
    actor.tilt = pose->tilt * expf(-8 * finished_for);
    actor.rim = bird->own ? OWN_RIM : 0;
    return actor;
}

static void draw_mark(Canvas *canvas, uint32_t colour, Point at) {
    sprite_draw_recoloured(canvas, ART_FALL, bird_art_palette(colour), at, MARK_SCALE);
}

void race_birds_draw_marks(const RaceScene *scene, Canvas *canvas) {
    const RaceFrame *frame = scene->sight.frame;
    for (uint32_t i = 0; i < frame->bird_count; i++) {
        const BirdFrame *bird = &frame->birds[i];
        const Point at = camera_point(&scene->camera, bird->pose.x, bird->pose.arc_y);
        if ((bird->pose.state == BIRD_CRASHED || bird->pose.state == BIRD_DOWN) && race_in_sight(scene, at)) {
            draw_mark(canvas, scene->sight.seats[bird->seat].avatar.look.colour, at);
        }
    }
}

/* The rivals that are faded to that level, with the best placed on top. */
static void draw_rivals(const RaceScene *scene, Canvas *canvas, long level) {
    const RaceFrame *frame = scene->sight.frame;
    TranslucentLayer translucent = translucent_begin(canvas);
    for (uint32_t i = frame->bird_count; i-- > 0;) {
        const BirdFrame *bird = &frame->birds[i];
        if (bird->own || bird == scene->followed || lroundf(bird->opacity * FADE_LEVELS) != level) {
            continue;
        }
        const Point at = race_bird_point(scene, bird);
        if (race_in_sight(scene, at)) {
            const Actor actor = actor_for(scene, bird);
            translucent_cover(&translucent, canvas, actor_draw(canvas, &actor, at, COLOUR_WHITE));
        }
    }
    translucent_end(&translucent, canvas, scene->sight.rival_opacity * (float)level / FADE_LEVELS);
}

static void draw_watched(const RaceScene *scene, Canvas *canvas, const BirdFrame *bird) {
    const Actor actor = actor_for(scene, bird);
    TranslucentLayer translucent = translucent_begin(canvas);
    translucent_cover(&translucent, canvas, actor_draw(canvas, &actor, race_bird_point(scene, bird), COLOUR_WHITE));
    translucent_end(&translucent, canvas, bird->opacity);
}

void race_birds_draw_rivals(const RaceScene *scene, Canvas *canvas) {
    const BirdFrame *own = scene->sight.frame->own;
    for (long level = 1; level <= FADE_LEVELS && scene->sight.rival_opacity > 0; level++) {
        draw_rivals(scene, canvas, level);
    }
    if (scene->followed != NULL && scene->followed != own) {
        draw_watched(scene, canvas, scene->followed);
    }
}

static const char *own_action(const RaceScene *scene) {
    return scene->mode->eats ? "eat" : NULL;
}

void race_birds_draw_own(const RaceScene *scene, Canvas *canvas) {
    const BirdFrame *own = scene->sight.frame->own;
    if (own != NULL && own->opacity > 0) {
        Actor actor = actor_for(scene, own);
        actor.act.action = scene->now < scene->eats_until ? own_action(scene) : NULL;
        actor_draw(canvas, &actor, race_bird_point(scene, own), COLOUR_WHITE);
    }
}

static Actor ghost_actor(const RaceScene *scene, const BirdFrame *bird) {
    const Actor live = actor_for(scene, bird);
    return (Actor){.act = {.actor = "ghost", .status = live.act.status},
                   .seconds = live.seconds,
                   .scale = live.scale,
                   .tilt = live.tilt};
}

/* A ghost whose replay stops in mid-air just goes. */
static bool ghost_shows(const RaceScene *scene, uint32_t index) {
    const RunEnd end = scene->sight.frame->ghosts[index].bird.run.end;
    return race_in_sight(scene, race_ghost_point(scene, index)) && (end == END_NONE || end == END_CRASHED);
}

void race_birds_draw_ghosts(const RaceScene *scene, Canvas *canvas) {
    const RaceFrame *frame = scene->sight.frame;
    if (frame->ghost_count == 0) {
        return;
    }
    TranslucentLayer translucent = translucent_begin(canvas);
    for (uint32_t i = 0; i < frame->ghost_count; i++) {
        if (ghost_shows(scene, i)) {
            const Actor actor = ghost_actor(scene, &frame->ghosts[i].bird);
            translucent_cover(&translucent, canvas,
                              actor_draw(canvas, &actor, race_ghost_point(scene, i), COLOUR_WHITE));
        }
    }
    translucent_end(&translucent, canvas, GHOST_OPACITY);
    for (uint32_t i = 0; i < frame->ghost_count; i++) {
        if (frame->ghosts[i].bird.own && ghost_shows(scene, i)) {
            const Point at = race_ghost_point(scene, i);
            sprite_draw_art(canvas, ART_STAR, (Point){at.x, at.y - 36}, 0.6F);
        }
    }
}

/* The day's ghosts may arrive after the start. */
void race_birds_prewarm_ghosts(const RaceScene *scene, Canvas *canvas) {
    if (scene->sight.frame->ghost_count > 0 || scene->sight.course->mode->daily) {
        const Actor actor = ghost_actor(scene, &(BirdFrame){0});
        const TranslucentLayer translucent = translucent_begin(canvas);
        actor_prewarm(canvas, &actor);
        translucent_end(&translucent, canvas, GHOST_OPACITY);
    }
}

void race_birds_draw_restart(const RaceScene *scene, Canvas *canvas) {
    const Run *run = race_followed_run(scene);
    if (run != NULL && run->end == END_NONE && !bird_alive(&run->bird)) {
        Run next = *run;
        next.bird.arc_age = RESTART_TICKS;
        restart_when_due(&next, scene->sight.course);
        sprite_draw_art(canvas, ART_RESTART, race_world_point(scene, next.bird.x, next.bird.y), 1);
    }
}

void race_birds_prewarm(Canvas *canvas, const Rules *rules) {
    const float scale = bird_art_scale(rules, camera_at(rules, 0).unit);
    const TranslucentLayer translucent = translucent_begin(canvas);
    /* Only hat 0 takes the bird's colour, so every colour needs it and any one will do for the others. */
    for (uint32_t i = 0; i < BIRD_COLOURS + BIRD_HATS - 1; i++) {
        const uint32_t hat = i < BIRD_COLOURS ? 0 : i - BIRD_COLOURS + 1;
        const Actor actor = bird_art_actor(&(BirdFigure){.colour = i, .hat = hat, .scale = scale});
        actor_prewarm(canvas, &actor);
    }
    translucent_end(&translucent, canvas, 1);
    for (uint32_t colour = 0; colour < BIRD_COLOURS; colour++) {
        draw_mark(canvas, colour, (Point){0, 0});
    }
}

void race_birds_prewarm_own(const RaceScene *scene, Canvas *canvas) {
    if (scene->sight.frame->own != NULL) {
        Actor actor = actor_for(scene, scene->sight.frame->own);
        actor.act.action = own_action(scene);
        actor_prewarm(canvas, &actor);
        sprite_draw_art(canvas, ART_RESTART, (Point){0, 0}, 1);
        draw_mark(canvas, scene->sight.seats[scene->sight.frame->own->seat].avatar.look.colour, (Point){0, 0});
    }
}
