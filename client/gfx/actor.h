/* Anything that is animated by clips: birds, and whatever else assets/clips.txt names. */
#pragma once

#include "client/gfx/sprite.h"

typedef struct {
    Act act;
    float seconds; /* since the act began */
    float scale;
    float tilt; /* degrees, nose up, before the clip's own */
    const Palette *palette;
    ArtId worn; /* a drawing on top of every frame, such as a hat */
    float rim;
    bool upright; /* it never tilts */
} Actor;

/* Returns the pixels that it may have drawn on. */
SDL_Rect actor_draw(Canvas *canvas, const Actor *actor, Point centre, Colour tint);

/* For prewarming: draws every frame of every clip of that actor, at every tilt. Clips of an action or a direction are
 * left out unless the actor has one. */
void actor_prewarm(Canvas *canvas, const Actor *actor);
