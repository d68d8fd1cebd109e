#include "client/race_view/race_parts.h"

#include <math.h>

#include "common/sim/mode.h"

#define LINGER_SECONDS 0.7 /* on the player's fallen bird, before the camera moves on */
#define FINISH_LINGER_SECONDS 2.0
#define BITE_SECONDS 0.09
#define CAMERA_EAGERNESS 5.0

static void hear(void *listener, const Announcement *announcement) {
    RaceView *view = listener;
    if (announcement->kind == ANNOUNCE_RACE) {
        view->followed_fell = false;
        view->lag = 0;
        view->eats_until = 0;
    } else if (announcement->kind == ANNOUNCE_PICKUP && announcement->own) {
        view->eats_until = view->now + BITE_SECONDS;
    }
    race_display_hear(view, announcement);
}

void race_view_open(RaceView *view, Announcer *announcer) {
    *view = (RaceView){.followed_seat = NO_SEAT, .chosen_seat = NO_SEAT};
    announcer_add(announcer, effects_hear, &view->effects);
    announcer_add(announcer, score_display_hear, &view->score);
    announcer_add(announcer, callouts_hear, &view->callouts);
    announcer_add(announcer, hear, view);
}

void race_view_close(RaceView *view, Announcer *announcer) {
    announcer_remove(announcer, &view->effects);
    announcer_remove(announcer, &view->score);
    announcer_remove(announcer, &view->callouts);
    announcer_remove(announcer, view);
}

/* The player's own; once that is down, the chosen one or the leader; and once all are down, the same as before. */
static const BirdFrame *bird_to_follow(const RaceView *view) {
    const RaceFrame *frame = view->sight.frame;
    if (frame->own != NULL &&
        view->out_for < (frame->own->end == END_FINISHED ? FINISH_LINGER_SECONDS : LINGER_SECONDS)) {
        return frame->own;
    }
    const BirdFrame *leader = NULL;
    const BirdFrame *same = frame->bird_count > 0 ? frame->birds : NULL;
    for (uint32_t i = 0; i < frame->bird_count; i++) {
        const BirdFrame *bird = &frame->birds[i];
        if (bird->end == END_NONE && bird->seat == view->chosen_seat) {
            return bird;
        }
        leader = leader == NULL && bird->end == END_NONE ? bird : leader;
        same = bird->seat == view->followed_seat ? bird : same;
    }
    /* Among equals, or while the last bird is falling, a change would only be a jolt. */
    return leader == NULL || (same->end == END_NONE && same->place == leader->place) ? same : leader;
}

void race_view_watch(RaceView *view, int step) {
    const RaceFrame *frame = view->sight.frame;
    int nearest = MAX_SEATS;
    for (uint32_t i = 0; i < frame->bird_count; i++) {
        const BirdFrame *bird = &frame->birds[i];
        const int distance = (((int)bird->seat - (int)view->followed_seat) * step + MAX_SEATS) % MAX_SEATS;
        if (bird->end == END_NONE && distance > 0 && distance < nearest) {
            nearest = distance;
            view->chosen_seat = bird->seat;
        }
    }
}

static void move_camera(RaceView *view, double seconds) {
    double x = view->camera.x;
    view->followed = bird_to_follow(view);
    if (view->followed != NULL) {
        const bool fell = view->followed->pose.arc == ARC_FALL;
        const bool changed = view->followed->seat != view->followed_seat && view->followed_seat != NO_SEAT;
        if (changed || (view->followed_fell && !fell)) {
            view->lag = view->sight.reduced_motion ? 0 : x - view->followed->pose.x;
        }
        view->followed_seat = view->followed->seat;
        view->followed_fell = fell;
        view->lag *= exp(-CAMERA_EAGERNESS * seconds);
        x = view->followed->pose.x + view->lag;
    }
    view->camera = camera_at(view->sight.course->rules, x);
    view->camera.hour = world_hour(view->sight.course->seed);
    view->camera.shake = effects_shake(&view->effects);
}

void race_view_update(RaceView *view, RaceSight sight, Micros elapsed) {
    const double seconds = (double)elapsed / SECONDS(1);
    const BirdFrame *own = sight.frame->own;
    view->sight = sight;
    view->now += seconds;
    view->out_for = own != NULL && own->end != END_NONE ? view->out_for + seconds : 0;
    view->effects.calm = sight.reduced_motion;
    view->score.calm = sight.reduced_motion;
    view->callouts.calm = sight.reduced_motion;
    callouts_update(&view->callouts, seconds);
    effects_update(&view->effects, seconds);
    score_display_update(&view->score, seconds);
    move_camera(view, seconds);
    race_names_update(view, seconds);
}

const Run *race_followed_run(const RaceView *view) {
    return view->followed != NULL && view->followed->own ? view->sight.run : NULL;
}

int32_t race_followed_time(const RaceView *view) {
    const Run *run = race_followed_run(view);
    if (view->followed == NULL || view->followed->hundredths > 0) {
        return view->followed == NULL ? 0 : view->followed->hundredths;
    }
    const double tick = run != NULL && run->end != END_NONE ? run->tick : view->followed->tick;
    return (int32_t)(fmax(tick, 0) * 100 / TICKS_PER_SECOND);
}

void race_view_draw(const RaceView *view, Canvas *canvas) {
    const ModeDrawing *mode = race_mode_drawing(view->sight.course->mode->id);
    world_draw_scenery(canvas, &view->camera);
    world_draw_course(canvas, &view->camera, view->sight.course, mode->pipe_count);
    if (mode->draw_world != NULL) {
        mode->draw_world(view, canvas);
    }
    world_draw_ground(canvas, &view->camera);
    race_birds_draw_marks(view, canvas);
    race_birds_draw_rivals(view, canvas);
    race_birds_draw_ghosts(view, canvas);
    effects_draw(canvas, &view->effects, &view->camera);
    race_names_draw_tags(view, canvas);
    race_birds_draw_own(view, canvas);
    if (mode->draw_front != NULL) {
        mode->draw_front(view, canvas);
    }
    race_names_draw_bubbles(view, canvas);
    effects_draw_flash(canvas, &view->effects);
    race_display_draw(view, canvas);
    if (mode->draw_display != NULL) {
        mode->draw_display(view, canvas);
    }
    if (view->sight.frame->own != NULL) {
        callouts_draw(canvas, &view->callouts, race_bird_point(view, view->sight.frame->own));
    }
}

static void prewarm_any_race(Canvas *canvas) {
    score_display_prewarm(canvas);
    race_display_prewarm(canvas);
    effects_prewarm(canvas);
    callouts_prewarm(canvas);
}

bool race_view_preload(Canvas *canvas, const Rules *rules, uint32_t budget) {
    canvas_begin_prewarm(canvas, budget);
    prewarm_any_race(canvas);
    race_birds_prewarm(canvas, rules);
    return canvas_end_prewarm(canvas);
}

bool race_view_prepare(RaceView *view, Canvas *canvas, uint32_t budget) {
    const RaceSight *sight = &view->sight;
    if (view->prepared_generation == canvas->generation && view->prepared_birds == sight->frame->bird_count &&
        view->prepared_ghosts == sight->frame->ghost_count) {
        return true;
    }
    const ModeDrawing *mode = race_mode_drawing(sight->course->mode->id);
    canvas_begin_prewarm(canvas, budget);
    race_birds_prewarm_own(view, canvas);
    race_names_prewarm(view, canvas);
    if (mode->prewarm != NULL) {
        mode->prewarm(view, canvas);
    }
    prewarm_any_race(canvas);
    race_birds_prewarm_ghosts(view, canvas);
    if (sight->frame->bird_count > (sight->frame->own != NULL ? 1U : 0U)) {
        race_birds_prewarm(canvas, sight->course->rules);
    }
    if (!canvas_end_prewarm(canvas)) {
        return false;
    }
    view->prepared_generation = canvas->generation;
    view->prepared_ghosts = sight->frame->ghost_count;
    view->prepared_birds = sight->frame->bird_count;
    return true;
}
