/* Spooks as they are drawn, in any mode. */
#pragma once

#include "client/gfx/translucent_layer.h"
#include "common/sim/modes/feast.h"

#define SPOOK_CORE 23.0F /* every body is solid well beyond this, from its drawing's centre */

typedef struct {
    SpookId id;
    float scale;
    float seconds; /* of its flutter */
    const char *direction;
    Tick frozen_for;
    bool hunting;
    bool sent_home; /* so only the place where it will wake shows */
} SpookFigure;

/* Draw on a translucent layer even when they are solid: SDL allocates whenever an image is drawn on another target
 * than the last. */
void spook_art_draw(Canvas *canvas, TranslucentLayer *translucent, const SpookFigure *figure, Point centre);

/* To end that layer with. */
float spook_art_opacity(Tick frozen_for);

void spook_art_prewarm(Canvas *canvas, float scale);
