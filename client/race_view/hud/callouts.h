/* A word that springs up by the player's bird: how a ring went, or what a spook was worth. It listens to the
 * announcer, and a new word replaces the last. */
#pragma once

#include "client/announcer/announcer.h"
#include "client/gfx/sprite.h"

typedef struct CalloutKind CalloutKind;

/* Zeroed, it says nothing. */
typedef struct {
    bool calm; /* reduced motion: it does not spring */
    const CalloutKind *kind;
    float age; /* in seconds */
} Callouts;

void callouts_hear(Callouts *callouts, const Announcement *announcement);
void callouts_update(Callouts *callouts, double seconds);

/* `covered` is how far down the view a mode's panel hangs. */
void callouts_draw(Canvas *canvas, const Callouts *callouts, Point bird, float covered);
void callouts_prewarm(Canvas *canvas);
