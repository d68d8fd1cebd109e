/* The birds of a race: see-through rivals, the marks where they fell, and on top the player's own with its white rim.
 */
#include "client/scenes/race_parts.h"

#include <math.h>

#include "client/view/veil.h"
#include "common/sim/mode.h"

#define GOLDEN_ANGLE 2.39996F
#define OWN_RIM 4.5F
#define MARK_SCALE 0.75F

enum {
    FADE_LEVELS = 4,      /* each that is in use costs a veil */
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

Point race_bird_point(const RaceView *view, const BirdFrame *bird) {
    const Point at = camera_point(&view->camera, bird->pose.x, bird->pose.y);
    const Point offset = place_in_flock(view, bird);
    return (Point){at.x + offset.x, at.y + offset.y};
}

static Actor actor_for(const RaceView *view, const BirdFrame *bird) {
    const Course *course = view->sight.course;
    const Pose *pose = &bird->pose;
    const BirdFigure figure =
        bird_art_figure(view->sight.seats[bird->seat].profile.look, bird_art_scale(course->rules, view->camera.unit));
    const float climb = pose->arc == ARC_FLAP ? (float)course->rules->flap_speed / (float)course->rules->gravity : 0;
    Actor actor = bird_art_actor(&figure);
    float ticks = pose->arc_age;
    if (pose->state == BIRD_CRASHED || pose->state == BIRD_DOWN) {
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
    actor.tilt = pose->tilt;
    actor.rim = bird->own ? OWN_RIM : 0;
    return actor;
}

static bool in_sight(Point at) {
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
        if ((bird->pose.state == BIRD_CRASHED || bird->pose.state == BIRD_DOWN) && in_sight(at)) {
            draw_mark(canvas, view->sight.seats[bird->seat].profile.look.colour, at);
        }
    }
}

/* The rivals that are faded to that level, with the best placed on top. */
static void draw_rivals(const RaceView *view, Canvas *canvas, long level) {
    const RaceFrame *frame = view->sight.frame;
    Veil veil = veil_begin(canvas);
    for (uint32_t i = frame->bird_count; i-- > 0;) {
        const BirdFrame *bird = &frame->birds[i];
        if (bird->own || bird == view->followed || lroundf(bird->opacity * FADE_LEVELS) != level) {
            continue;
        }
        const Point at = race_bird_point(view, bird);
        if (in_sight(at)) {
            const Actor actor = actor_for(view, bird);
            veil_cover(&veil, canvas, actor_draw(canvas, &actor, at, COLOUR_WHITE));
        }
    }
    veil_end(&veil, canvas, view->sight.rival_opacity * (float)level / FADE_LEVELS);
}

static void draw_watched(const RaceView *view, Canvas *canvas, const BirdFrame *bird) {
    const Actor actor = actor_for(view, bird);
    Veil veil = veil_begin(canvas);
    veil_cover(&veil, canvas, actor_draw(canvas, &actor, race_bird_point(view, bird), COLOUR_WHITE));
    veil_end(&veil, canvas, bird->opacity);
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

void race_birds_draw_own(const RaceView *view, Canvas *canvas) {
    const BirdFrame *own = view->sight.frame->own;
    if (own != NULL && own->opacity > 0) {
        const Actor actor = actor_for(view, own);
        actor_draw(canvas, &actor, race_bird_point(view, own), COLOUR_WHITE);
    }
}

void race_birds_rehearse(Canvas *canvas, const Rules *rules) {
    const float scale = bird_art_scale(rules, camera_at(rules, 0).unit);
    const Veil veil = veil_begin(canvas);
    /* Only hat 0 takes the bird's colour, so every colour needs it and any one will do for the others. */
    for (uint32_t i = 0; i < BIRD_COLOURS + BIRD_HATS - 1; i++) {
        const uint32_t hat = i < BIRD_COLOURS ? 0 : i - BIRD_COLOURS + 1;
        const Actor actor = bird_art_actor(&(BirdFigure){.colour = i, .hat = hat, .scale = scale});
        actor_rehearse(canvas, &actor);
    }
    veil_end(&veil, canvas, 1);
    for (uint32_t colour = 0; colour < BIRD_COLOURS; colour++) {
        draw_mark(canvas, colour, (Point){0, 0});
    }
}

void race_birds_rehearse_own(const RaceView *view, Canvas *canvas) {
    if (view->sight.frame->own != NULL) {
        const Actor actor = actor_for(view, view->sight.frame->own);
        actor_rehearse(canvas, &actor);
    }
}
