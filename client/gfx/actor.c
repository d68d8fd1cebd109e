#include "client/gfx/actor.h"

#include <math.h>
#include <string.h>

enum {
    LOWEST_TILT = -90,
    HIGHEST_TILT = 30,
};

/* What is worn is an image of its own, so that frames and hats add up rather than multiply; but a rim must go round
 * both. */
static SDL_Rect draw_frame(Canvas *canvas, const Actor *actor, const ClipKey *frame, Point centre, Colour tint) {
    if (frame->drawing_count == 0) {
        return (SDL_Rect){0};
    }
    Sprite sprite = sprite_of(canvas, (ArtId)(ART_OF_CLIPS + frame->drawings[0]), actor->scale);
    sprite.turn = actor->tilt;
    sprite.palette = actor->palette;
    sprite.rim = actor->rim;
    Sprite worn = sprite;
    worn.layers[0] = actor->worn;
    for (uint32_t i = 1; i < frame->drawing_count; i++) {
        sprite.layers[i] = (ArtId)(ART_OF_CLIPS + frame->drawings[i]);
    }
    sprite.layers[FRAME_DRAWINGS] = actor->rim > 0 ? actor->worn : ART_NONE;
    const SDL_Rect body = sprite_draw(canvas, &sprite, centre, tint);
    SDL_Rect whole = body;
    if (actor->rim == 0 && actor->worn != ART_NONE) {
        const SDL_Rect extra = sprite_draw(canvas, &worn, centre, tint);
        SDL_UnionRect(&body, &extra, &whole);
    }
    return whole;
}

static ClipKey sample(const Canvas *canvas, const Actor *actor, ClipLayer layer) {
    return clip_sample(clips_pick(&canvas->assets.clips, layer, actor->act), actor->seconds);
}

SDL_Rect actor_draw(Canvas *canvas, const Actor *actor, Point centre, Colour tint) {
    const ClipKey frame = sample(canvas, actor, LAYER_FRAMES);
    const Point offset = sample(canvas, actor, LAYER_OFFSET).value;
    Actor tilted = *actor;
    tilted.tilt = fminf(fmaxf(actor->tilt + sample(canvas, actor, LAYER_TILT).value.x, LOWEST_TILT), HIGHEST_TILT);
    tilted.tilt = actor->upright ? 0 : tilted.tilt;
    const Point at = {centre.x + offset.x * actor->scale, centre.y + offset.y * actor->scale};
    return draw_frame(canvas, &tilted, &frame, at, tint);
}

static bool may_play(const Act *act, const Clip *clip) {
    const size_t length = strlen(act->actor);
    int32_t parts = 1;
    for (const char *dot = strchr(clip->name, '.'); dot != NULL; dot = strchr(dot + 1, '.')) {
        parts++;
    }
    const int32_t known = 2 + (act->action != NULL) + (act->direction != NULL);
    return strcspn(clip->name, ".") == length && strncmp(clip->name, act->actor, length) == 0 && parts <= known;
}

void actor_prewarm(Canvas *canvas, const Actor *actor) {
    const int highest = actor->upright ? 0 : HIGHEST_TILT;
    const int lowest = actor->upright ? 0 : LOWEST_TILT;
    Actor tilted = *actor;
    for (uint32_t i = 0; i < canvas->assets.clips.count; i++) {
        const Clip *clip = &canvas->assets.clips.clips[i];
        if (clip->layer != LAYER_FRAMES || !may_play(&actor->act, clip)) {
            continue;
        }
        for (uint32_t key = 0; key < clip->key_count && !canvas->prewarming.cut_short; key++) {
            for (int tilt = highest; tilt >= lowest; tilt -= SPRITE_TURN_STEP) {
                tilted.tilt = (float)tilt;
                draw_frame(canvas, &tilted, &clip->keys[key], (Point){0, 0}, COLOUR_WHITE);
            }
        }
    }
}
