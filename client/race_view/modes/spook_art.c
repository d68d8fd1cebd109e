#include "client/race_view/modes/spook_art.h"

#include "client/gfx/actor.h"
#include "client/race_view/scene/race_scene.h"

#define SPOOK_RIM 3.5F /* so that it stands out from anything */
#define FROZEN_OPACITY 0.66F
#define THAWING_OPACITY 0.85F

static const char *const BODIES[SPOOK_COUNT] = {[SPOOK_RED] = "red_spook",
                                                [SPOOK_PINK] = "pink_spook",
                                                [SPOOK_BLUE] = "blue_spook",
                                                [SPOOK_ORANGE] = "orange_spook"};

static const char *status_of(const SpookFigure *figure) {
    if (figure->sent_home) {
        return "home";
    }
    if (figure->frozen_for > 0) {
        return figure->frozen_for <= RACE_THAW_TICKS ? "thawing" : "frozen";
    }
    return figure->hunting ? "hunt" : "patrol";
}

void spook_art_draw(Canvas *canvas, TranslucentLayer *translucent, const SpookFigure *figure, Point centre) {
    const Actor face = {.act = {"spook", status_of(figure), NULL, figure->direction},
                        .seconds = figure->seconds,
                        .scale = figure->scale,
                        .upright = true};
    Actor body = face;
    body.act = (Act){.actor = BODIES[figure->id]};
    body.seconds = figure->frozen_for > 0 ? 0 : body.seconds;
    body.rim = SPOOK_RIM;
    if (!figure->sent_home) {
        translucent_cover(translucent, canvas, actor_draw(canvas, &body, centre, COLOUR_WHITE));
    }
    translucent_cover(translucent, canvas, actor_draw(canvas, &face, centre, COLOUR_WHITE));
}

float spook_art_opacity(Tick frozen_for) {
    if (frozen_for == 0) {
        return 1;
    }
    return frozen_for <= RACE_THAW_TICKS ? THAWING_OPACITY : FROZEN_OPACITY;
}

void spook_art_prewarm(Canvas *canvas, float scale) {
    const TranslucentLayer translucent = translucent_begin(canvas);
    Actor actor = {.act = {.actor = "spook", .direction = "left"}, .scale = scale, .upright = true};
    actor_prewarm(canvas, &actor);
    for (SpookId id = 0; id < SPOOK_COUNT; id++) {
        actor.act.actor = BODIES[id];
        actor.rim = SPOOK_RIM;
        actor_prewarm(canvas, &actor);
    }
    translucent_end(&translucent, canvas, 1);
}
