/* The birds of a race: see-through rivals, the marks where they fell, and on top the player's own with its white rim.
 */
#include "client/race_view/race_parts.h"

#include <math.h>

#include "client/gfx/translucent_layer.h"
#include "common/sim/mode.h"
#include "common/sim/modes/restart.h"

#define GOLDEN_ANGLE 2.39996F
#define OWN_RIM 4.5F
#define COAST 150.0F /* how far a bird drifts on from its finish, at least */
#define GHOST_OPACITY 0.72F
#define MARK_SCALE 0.75F

enum {
    FADE_LEVELS = 4,      /* each that is in use costs a layer */
    GATHERING_TICKS = 50, /* before go */
    ROOMY_FLOCK = 14,     /* a larger one packs closer */
};

/* Every bird starts from one spot. Until just before go the rivals hover around it instead, so that they can be seen.
 */
static Point place_in_flock(const RaceView *view, const BirdFrame *bird) {
    const RaceFrame *frame = view->sight.frame;
    if (frame->tick >= 0 || bird == view->followed) {
        return (Point){0, 0};
    }
    const float share = fminf((float)-frame->tick / GATHERING_TICKS, 1);
    const float rank = (float)(bird - frame->birds - (bird > view->followed ? 1 : 0));
    const float packing = fminf((float)ROOMY_FLOCK / (float)frame->bird_count, 1);
    const float radius = 60 * sqrtf(3 + rank * packing) * share * share * (3 - 2 * share);
    const float angle = 3.4F + rank * GOLDEN_ANGLE;
    return (Point){radius * cosf(angle), radius * sinf(angle) * 0.9F};
}

static float seconds_since_finish(const BirdFrame *bird) {
    return bird->end == END_FINISHED && bird->hundredths > 0
               ? fmaxf((float)bird->tick / TICKS_PER_SECOND - (float)bird->hundredths / 100, 0)
               : 0;
}

Point race_bird_point(const RaceView *view, const BirdFrame *bird) {
    const Point at = camera_point(&view->camera, bird->pose.x, bird->pose.y);
    const Point offset = place_in_flock(view, bird);
    const float coast = COAST * (1 + 0.4F * (float)(bird->own ? 0 : 1 + bird->seat % 9)) *
                        (1 - expf(-2.5F * seconds_since_finish(bird)));
    return (Point){at.x + offset.x + coast, at.y + offset.y};
}

Point race_ghost_point(const RaceView *view, uint32_t index) {
    const Pose *pose = &view->sight.frame->ghosts[index].bird.pose;
    return camera_point(&view->camera, pose->x, pose->y);
}

static Actor actor_for(const RaceView *view, const BirdFrame *bird) {
    const Course *course = view->sight.course;
    const Pose *pose = &bird->pose;
    const BirdFigure figure =
        bird_art_figure(view->sight.seats[bird->seat].avatar.look, bird_art_scale(course->rules, view->camera.unit));
    const float climb = pose->arc == ARC_FLAP ? (float)course->rules->flap_speed / (float)course->rules->gravity : 0;
    Actor actor = bird_art_actor(&figure);
    float ticks = pose->arc_age;
    const float finished_for = seconds_since_finish(bird);
    if (finished_for > 0) {
        actor.act.status = "hang";
        ticks = finished_for * TICKS_PER_SECOND;
    } else if (pose->state == BIRD_CRASHED || pose->state == BIRD_DOWN) {
        actor.act.status = "crash";
    } else if (pose->state == BIRD_FLYING) {
        actor.act.status = ticks < climb ? "rise" : "fall";
        ticks -= ticks < climb ? 0 : climb;
    } else if (view->sight.frame->tick < 0 || course->mode->waits) {
        /* Timed back from go, so that the player's bird is level and in its place just then. */
        actor.act.status = "hang";
        ticks = (float)fabs(view->sight.frame->tick) + (bird->own ? 0 : (float)bird->seat * 23);
    } else {
        actor.act.status = "glide";
    }
    actor.seconds = ticks / TICKS_PER_SECOND;
    actor.tilt = pose->tilt * expf(-8 * finished_for);
    actor.rim = bird->own ? OWN_RIM : 0;
    return actor;
}

bool race_in_sight(Point at) {
    return at.x > -100 && at.x < STAGE_WIDTH + 100;
}

static void draw_mark(Canvas *canvas, uint32_t colour, Point at) {
    Sprite mark = sprite_of(canvas, ART_FALL, MARK_SCALE);
    mark.palette = bird_art_palette(colour);
    sprite_draw(canvas, &mark, at, COLOUR_WHITE);
}

void race_birds_draw_marks(const RaceView *view, Canvas *canvas) {
    const RaceFrame *frame = view->sight.frame;
    for (uint32_t i = 0; i < frame->bird_count; i++) {
        const BirdFrame *bird = &frame->birds[i];
        const Point at = camera_point(&view->camera, bird->pose.x, bird->pose.arc_y);
        if ((bird->pose.state == BIRD_CRASHED || bird->pose.state == BIRD_DOWN) && race_in_sight(at)) {
            draw_mark(canvas, view->sight.seats[bird->seat].avatar.look.colour, at);
        }
    }
}

/* The rivals that are faded to that level, with the best placed on top. */
static void draw_rivals(const RaceView *view, Canvas *canvas, long level) {
    const RaceFrame *frame = view->sight.frame;
    TranslucentLayer translucent = translucent_begin(canvas);
    for (uint32_t i = frame->bird_count; i-- > 0;) {
        const BirdFrame *bird = &frame->birds[i];
        if (bird->own || bird == view->followed || lroundf(bird->opacity * FADE_LEVELS) != level) {
            continue;
        }
        const Point at = race_bird_point(view, bird);
        if (race_in_sight(at)) {
            const Actor actor = actor_for(view, bird);
            translucent_cover(&translucent, canvas, actor_draw(canvas, &actor, at, COLOUR_WHITE));
        }
    }
    translucent_end(&translucent, canvas, view->sight.rival_opacity * (float)level / FADE_LEVELS);
}

static void draw_watched(const RaceView *view, Canvas *canvas, const BirdFrame *bird) {
    const Actor actor = actor_for(view, bird);
    TranslucentLayer translucent = translucent_begin(canvas);
    translucent_cover(&translucent, canvas, actor_draw(canvas, &actor, race_bird_point(view, bird), COLOUR_WHITE));
    translucent_end(&translucent, canvas, bird->opacity);
}

void race_birds_draw_rivals(const RaceView *view, Canvas *canvas) {
    const BirdFrame *own = view->sight.frame->own;
    for (long level = 1; level <= FADE_LEVELS && view->sight.rival_opacity > 0; level++) {
        draw_rivals(view, canvas, level);
    }
    if (view->followed != NULL && view->followed != own) {
        draw_watched(view, canvas, view->followed);
    }
}

static const char *own_action(const RaceView *view) {
    return race_mode_drawing(view->sight.course->mode->id)->eats ? "eat" : NULL;
}

void race_birds_draw_own(const RaceView *view, Canvas *canvas) {
    const BirdFrame *own = view->sight.frame->own;
    if (own != NULL && own->opacity > 0) {
        Actor actor = actor_for(view, own);
        actor.act.action = view->now < view->eats_until ? own_action(view) : NULL;
        actor_draw(canvas, &actor, race_bird_point(view, own), COLOUR_WHITE);
    }
}

static Actor ghost_actor(const RaceView *view, const BirdFrame *bird) {
    const Actor live = actor_for(view, bird);
    return (Actor){.act = {.actor = "ghost", .status = live.act.status},
                   .seconds = live.seconds,
                   .scale = live.scale,
                   .tilt = live.tilt};
}

/* A ghost whose replay stops in mid-air just goes. */
static bool ghost_shows(const RaceView *view, uint32_t index) {
    const RunEnd end = view->sight.frame->ghosts[index].bird.end;
    return race_in_sight(race_ghost_point(view, index)) && (end == END_NONE || end == END_CRASHED);
}

void race_birds_draw_ghosts(const RaceView *view, Canvas *canvas) {
    const RaceFrame *frame = view->sight.frame;
    if (frame->ghost_count == 0) {
        return;
    }
    TranslucentLayer translucent = translucent_begin(canvas);
    for (uint32_t i = 0; i < frame->ghost_count; i++) {
        if (ghost_shows(view, i)) {
            const Actor actor = ghost_actor(view, &frame->ghosts[i].bird);
            translucent_cover(&translucent, canvas,
                              actor_draw(canvas, &actor, race_ghost_point(view, i), COLOUR_WHITE));
        }
    }
    translucent_end(&translucent, canvas, GHOST_OPACITY);
    for (uint32_t i = 0; i < frame->ghost_count; i++) {
        if (frame->ghosts[i].bird.own && ghost_shows(view, i)) {
            const Point at = race_ghost_point(view, i);
            sprite_draw_art(canvas, ART_STAR, (Point){at.x, at.y - 36}, 0.6F);
        }
    }
}

/* The day's ghosts may arrive after the start. */
void race_birds_prewarm_ghosts(const RaceView *view, Canvas *canvas) {
    if (view->sight.frame->ghost_count > 0 || view->sight.course->mode->daily) {
        const Actor actor = ghost_actor(view, &(BirdFrame){0});
        const TranslucentLayer translucent = translucent_begin(canvas);
        actor_prewarm(canvas, &actor);
        translucent_end(&translucent, canvas, GHOST_OPACITY);
    }
}

void race_birds_draw_restart(const RaceView *view, Canvas *canvas) {
    const Run *run = race_followed_run(view);
    if (run != NULL && run->end == END_NONE && !bird_alive(&run->bird)) {
        Run next = *run;
        next.bird.arc_age = RESTART_TICKS;
        restart_when_due(&next, view->sight.course);
        sprite_draw_art(canvas, ART_RESTART,
                        camera_point(&view->camera, (double)next.bird.x / WORLD_UNIT, (float)next.bird.y / WORLD_UNIT),
                        1);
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

void race_birds_prewarm_own(const RaceView *view, Canvas *canvas) {
    if (view->sight.frame->own != NULL) {
        Actor actor = actor_for(view, view->sight.frame->own);
        actor.act.action = own_action(view);
        actor_prewarm(canvas, &actor);
        sprite_draw_art(canvas, ART_RESTART, (Point){0, 0}, 1);
        draw_mark(canvas, view->sight.seats[view->sight.frame->own->seat].avatar.look.colour, (Point){0, 0});
    }
}
