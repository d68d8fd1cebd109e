#include "client/race_view/race_view.h"

#include <math.h>

#include "client/gfx/pipes.h"
#include "client/race_view/modes/mode_views.h"
#include "client/race_view/scene/birds.h"
#include "client/race_view/scene/piece_sign.h"
#include "common/sim/mode.h"

static void hear(void *listener, const Announcement *announcement) {
    RaceView *view = listener;
    race_scene_hear(&view->scene, announcement);
    effects_hear(&view->effects, announcement);
    callouts_hear(&view->callouts, announcement);
    hud_hear(&view->hud, &view->scene, announcement);
}

void race_view_open(RaceView *view, Announcer *announcer) {
    *view = (RaceView){.scene = {.followed_seat = NO_SEAT, .chosen_seat = NO_SEAT}};
    announcer_add(announcer, hear, view);
}

void race_view_close(RaceView *view, Announcer *announcer) {
    announcer_remove(announcer, view);
}

void race_view_update(RaceView *view, RaceSight sight, Micros elapsed) {
    const double seconds = (double)elapsed / SECONDS(1);
    view->effects.calm = sight.reduced_motion;
    view->hud.score.calm = sight.reduced_motion;
    view->callouts.calm = sight.reduced_motion;
    callouts_update(&view->callouts, seconds);
    effects_update(&view->effects, seconds);
    score_display_update(&view->hud.score, seconds);
    const ModeDrawing *mode = race_mode_drawing(sight.course->mode->id);
    if (mode->level && view->scene.mode == mode) {
        sight.frame = formation_update(&view->formation, sight.frame, &view->scene, &view->tags, seconds);
    }
    race_scene_update(&view->scene, sight, mode, seconds);
    if (mode->level) {
        close_calls_update(&view->hud.close_calls, &view->scene, hear, view);
    }
    view->effects.from_above = view->scene.mode->arrange != NULL;
    view->scene.camera.shake = effects_shake(&view->effects);
    name_tags_update(&view->tags, &view->scene, seconds);
    trails_update(&view->trails, &view->scene);
    if (sight.frame->own != NULL) {
        coach_update(&view->coach, &sight.frame->own->run, sight.course);
    }
}

static void draw_flight(const RaceView *view, Canvas *canvas) {
    const RaceScene *scene = &view->scene;
    const ModeDrawing *mode = scene->mode;
    world_draw_scenery(canvas, &scene->camera);
    trails_draw(&view->trails, scene, canvas);
    pipes_draw_air(canvas, &scene->camera, scene->sight.course, scene->sight.reduced_motion);
    pipes_draw(canvas, &scene->camera, scene->sight.course, mode->pipe_count);
    if (mode->draw_world != NULL) {
        mode->draw_world(scene, canvas);
    }
    world_draw_ground(canvas, &scene->camera);
    race_birds_draw_marks(scene, canvas);
    race_birds_draw_rivals(scene, canvas);
    race_birds_draw_ghosts(scene, canvas);
    effects_draw(canvas, &view->effects, &scene->camera);

    canvas->layout = scene->sight.layout;
    name_tags_draw(&view->tags, scene, &view->hud.close_calls, canvas);

    canvas->layout = scene->view;
    race_birds_draw_own(scene, canvas);
}

void race_view_draw(const RaceView *view, Canvas *canvas) {
    const RaceScene *scene = &view->scene;
    const ModeDrawing *mode = scene->mode;
    canvas->layout = scene->view;
    if (mode->arrange == NULL) {
        draw_flight(view, canvas);
    } else {
        mode->draw_world(scene, canvas);
        effects_draw(canvas, &view->effects, &scene->camera);
    }
    if (mode->draw_front != NULL) {
        mode->draw_front(scene, canvas);
    }
    hud_draw_bubbles(&view->hud, scene, canvas);
    effects_draw_flash(canvas, &view->effects);

    canvas->layout = scene->sight.layout;
    hud_draw(&view->hud, scene, canvas);
    piece_sign_draw(scene, canvas);
    coach_draw(&view->coach, scene, canvas);
    if (mode->draw_display != NULL) {
        mode->draw_display(scene, canvas);
    }
    if (scene->sight.frame->own != NULL) {
        const float covered = mode->display_bottom != NULL ? mode->display_bottom(scene) : 0;
        canvas->layout = scene->view;
        callouts_draw(canvas, &view->callouts,
                      mode->arrange != NULL ? scene->callout_anchor : race_bird_point(scene, scene->sight.frame->own),
                      covered * scene->sight.layout.scale / scene->view.scale);
        canvas->layout = scene->sight.layout;
    }
}

static void prewarm_any_world(Canvas *canvas) {
    hud_prewarm_bubbles(canvas);
    effects_prewarm(canvas);
    callouts_prewarm(canvas);
}

bool race_view_preload(Canvas *canvas, const Rules *rules, uint32_t budget) {
    const Layout screen = canvas->layout;
    canvas_begin_prewarm(canvas, budget);
    const HudPlaces places = hud_places(&screen);
    hud_prewarm(canvas);
    score_display_prewarm(canvas, &places);
    canvas->layout = world_view(&screen);
    prewarm_any_world(canvas);
    race_birds_prewarm(canvas, rules);
    canvas->layout = screen;
    return canvas_end_prewarm(canvas);
}

bool race_view_prepare(RaceView *view, Canvas *canvas, uint32_t budget) {
    const RaceSight *sight = &view->scene.sight;
    if (view->prepared_generation == canvas->generation && view->prepared_birds == sight->frame->bird_count &&
        view->prepared_ghosts == sight->frame->ghost_count) {
        return true;
    }
    const RaceScene *scene = &view->scene;
    const ModeDrawing *mode = scene->mode;
    canvas_begin_prewarm(canvas, budget);
    name_tags_prewarm(scene, canvas);
    hud_prewarm(canvas);
    score_display_prewarm(canvas, &scene->places);
    if (mode->prewarm_display != NULL) {
        mode->prewarm_display(scene, canvas);
    }
    canvas->layout = scene->view;
    if (mode->arrange == NULL) {
        race_birds_prewarm_own(scene, canvas);
        trails_prewarm(canvas);
    }
    if (mode->prewarm_world != NULL) {
        mode->prewarm_world(scene, canvas);
    }
    prewarm_any_world(canvas);
    if (mode->arrange == NULL) {
        race_birds_prewarm_ghosts(scene, canvas);
        if (sight->frame->bird_count > (sight->frame->own != NULL ? 1U : 0U)) {
            race_birds_prewarm(canvas, sight->course->rules);
        }
        pipes_prewarm(canvas, &scene->camera, sight->course);
        world_prewarm(canvas, &scene->camera);
    }
    canvas->layout = sight->layout;
    piece_sign_prewarm(scene, canvas);
    coach_prewarm(scene, canvas);
    if (!canvas_end_prewarm(canvas)) {
        return false;
    }
    view->prepared_generation = canvas->generation;
    view->prepared_ghosts = sight->frame->ghost_count;
    view->prepared_birds = sight->frame->bird_count;
    return true;
}
