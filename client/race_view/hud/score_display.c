#include "client/race_view/hud/score_display.h"

#include <math.h>

#include "client/gfx/label.h"
#include "client/gfx/sprite.h"

#define POP_SECONDS 0.2F
#define COUNT_SECONDS 1.05F
#define GO_SECONDS 0.55F
#define BEST_SECONDS 2.5F

enum {
    POP_SIZES = 6, /* each is rasterised, so there are few */
    HIGHEST_COUNT = 3,
};

void score_display_hear(ScoreDisplay *display, const Announcement *announcement) {
    const uint32_t value = (uint32_t)SDL_max(announcement->value, 0);
    if (announcement->kind == ANNOUNCE_RACE) {
        *display = (ScoreDisplay){.calm = display->calm, .score = value};
    } else if (announcement->kind == ANNOUNCE_COUNT) {
        display->count = SDL_min(value, HIGHEST_COUNT);
        display->count_left = COUNT_SECONDS;
    } else if (announcement->kind == ANNOUNCE_SCORE && announcement->own) {
        display->score = value;
        display->pop_left = POP_SECONDS;
    } else if (announcement->kind == ANNOUNCE_BEST) {
        display->best = true;
        display->best_left = BEST_SECONDS;
    }
}

void score_display_update(ScoreDisplay *display, double seconds) {
    display->pop_left = fmaxf(display->pop_left - (float)seconds, 0);
    display->count_left = fmaxf(display->count_left - (float)seconds, 0);
    display->best_left = fmaxf(display->best_left - (float)seconds, 0);
}

static float swell(const ScoreDisplay *display, float seconds_left) {
    const float share = display->calm ? 0 : fmaxf(seconds_left, 0) / POP_SECONDS;
    return 1 + 0.07F * roundf(share * (POP_SIZES - 1));
}

void score_display_draw(Canvas *canvas, const ScoreDisplay *display, const HudPlaces *places) {
    if (display->score == 0 && display->count_left > COUNT_SECONDS - GO_SECONDS) {
        return;
    }
    sprite_draw_number(canvas, display->score, places->score, places->score_scale * swell(display, display->pop_left),
                       colour_as_tint(display->best ? COLOUR_GOLD : COLOUR_WHITE));
}

void score_display_draw_best(Canvas *canvas, const ScoreDisplay *display, const HudPlaces *places) {
    if (display->best_left > 0) {
        const float opacity = fminf(display->best_left * 4, 1);
        const LabelStyle style = {30, colour_faded(COLOUR_GOLD, opacity), ALIGN_CENTRE, 0,
                                  colour_faded(COLOUR_INK, opacity)};
        label_draw(canvas, (Point){places->score.x, places->score.y + 80}, style, "New best!");
    }
}

void score_display_draw_count(Canvas *canvas, const ScoreDisplay *display, const HudPlaces *places) {
    const Point at = {places->score.x, places->score.y + 124 * places->score_scale};
    const float age = COUNT_SECONDS - display->count_left;
    const float scale = 1.6F * places->score_scale * swell(display, POP_SECONDS - age);
    if (display->count > 0 && display->count_left > 0) {
        sprite_draw_number(canvas, display->count, at, scale, COLOUR_GOLD);
    } else if (display->count == 0 && age < GO_SECONDS) {
        const Sprite go = sprite_of(canvas, ART_GO, scale);
        sprite_draw(canvas, &go, at, colour_faded(COLOUR_GOLD, fminf((GO_SECONDS - age) * 6, 1)));
    }
}

void score_display_prewarm(Canvas *canvas, const HudPlaces *places) {
    for (int size = 0; size < POP_SIZES; size++) {
        const float left = POP_SECONDS * (float)size / (POP_SIZES - 1);
        ScoreDisplay display = {
            .score = 1234567890, .pop_left = left, .best_left = 1, .count_left = COUNT_SECONDS - POP_SECONDS + left};
        score_display_draw(canvas, &display, places);
        score_display_draw_best(canvas, &display, places);
        for (; display.count <= HIGHEST_COUNT; display.count++) {
            score_display_draw_count(canvas, &display, places);
        }
    }
}
