/* Feathers, puffs, sparks, the flash and the shake. They listen to the announcer, and each is a function of its age,
 * so it moves alike at any frame rate. */
#pragma once

#include "client/announcer/announcer.h"
#include "client/gfx/world.h"

enum {
    MAX_SPRAYS = 14, /* past this, a rival's is left out and the player's replaces the oldest */
};

typedef struct SprayKind SprayKind;

typedef struct {
    const SprayKind *kind;
    double began;
    float x; /* in world units */
    float y;
    uint32_t colour;
    uint32_t serial;
} Spray;

/* Zeroed, nothing is happening. */
typedef struct {
    bool calm;       /* reduced motion: no flash, no shake, and nothing flies */
    bool from_above; /* a bird may face any way, so sprays start from its middle */
    double now;      /* in seconds */
    double jolt_ends;
    uint32_t count; /* of sprays so far */
    Spray sprays[MAX_SPRAYS];
} Effects;

void effects_hear(Effects *effects, const Announcement *announcement);
void effects_update(Effects *effects, double seconds);

Point effects_shake(const Effects *effects);
void effects_draw(Canvas *canvas, const Effects *effects, const Camera *camera);
void effects_draw_flash(Canvas *canvas, const Effects *effects);
void effects_prewarm(Canvas *canvas);
