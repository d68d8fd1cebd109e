#include "client/race_view/trails.h"

#include <math.h>
#include <string.h>

#include "client/gfx/bird_art.h"

#define STEP_SECONDS 0.1
#define TAIL_OFFSET 0.2F /* from a bird's centre, in world units */

/* By age. Each size is an image to make, so marks shrink in a few steps. */
static const float SCALES[TRAIL_LENGTH] = {1, 1, 1, 0.8F, 0.8F, 0.6F, 0.4F};

static void leave_mark(TrailStep *step, const RaceScene *scene, const BirdFrame *bird) {
    const ArtId art = bird_art_trail(scene->sight.seats[bird->seat].avatar.look.trail);
    if (art != ART_NONE && bird->pose.state == BIRD_FLYING && bird->run.end == END_NONE && bird->opacity >= 1 &&
        race_in_sight(scene, race_bird_point(scene, bird))) {
        step->marks[step->count++] =
            (TrailMark){art, bird == scene->followed, bird->pose.x - TAIL_OFFSET, bird->pose.y};
    }
}

void trails_update(Trails *trails, const RaceScene *scene) {
    const RaceFrame *frame = scene->sight.frame;
    if (scene->sight.reduced_motion || scene->followed == NULL) {
        *trails = (Trails){0};
        return;
    }
    if (scene->now < trails->next_at) {
        return;
    }
    trails->next_at = fmax(trails->next_at + STEP_SECONDS, scene->now + STEP_SECONDS / 2);
    memmove(trails->steps + 1, trails->steps, sizeof trails->steps - sizeof trails->steps[0]);
    TrailStep *step = &trails->steps[0];
    step->count = 0;
    leave_mark(step, scene, scene->followed);
    for (uint32_t i = 0; i < frame->bird_count && step->count < TRAILED_BIRDS && scene->sight.rival_opacity > 0; i++) {
        if (&frame->birds[i] != scene->followed) {
            leave_mark(step, scene, &frame->birds[i]);
        }
    }
}

static void draw_mark(Canvas *canvas, ArtId art, uint32_t age, Point at, float opacity) {
    const Sprite sprite = sprite_of(canvas, art, SCALES[age]);
    sprite_draw(canvas, &sprite, at, colour_as_tint(colour_faded(COLOUR_WHITE, opacity)));
}

void trails_draw(const Trails *trails, const RaceScene *scene, Canvas *canvas) {
    for (uint32_t age = TRAIL_LENGTH; age-- > 0;) {
        const TrailStep *step = &trails->steps[age];
        for (uint32_t i = step->count; i-- > 0;) {
            const TrailMark *mark = &step->marks[i];
            draw_mark(canvas, mark->art, age, camera_point(&scene->camera, mark->x, mark->y),
                      mark->followed ? 1 : scene->sight.rival_opacity);
        }
    }
}

void trails_prewarm(Canvas *canvas) {
    for (uint32_t trail = TRAIL_NONE + 1; trail < BIRD_TRAILS; trail++) {
        for (uint32_t age = 0; age < TRAIL_LENGTH; age++) {
            draw_mark(canvas, bird_art_trail(trail), age, (Point){0, 0}, 1);
        }
    }
}
