/* Birds as they are drawn. */
#pragma once

#include "client/gfx/actor.h"
#include "common/model/look.h"
#include "common/sim/rules.h"

typedef struct {
    uint32_t colour; /* wraps past the last */
    uint32_t hat;    /* likewise */
    float scale;
    float tilt;     /* degrees, nose up */
    float wing_age; /* ticks since the wings began to beat */
    bool dead;
} BirdFigure;

const char *bird_art_colour_name(uint32_t colour);

/* What a trail is made of, or ART_NONE. */
ArtId bird_art_trail(uint32_t trail);

/* A level bird with its wings at rest. */
BirdFigure bird_art_figure(Look look, float scale);

/* The least scale at which the body holds the rules' hit shape, with `unit` of the view to a world unit. */
float bird_art_scale(const Rules *rules, float unit);

const Palette *bird_art_palette(uint32_t colour);

/* The bird as one still picture. */
Sprite bird_art_sprite(const BirdFigure *figure);

/* The bird for actor_draw(), once it has been told what it is doing. */
Actor bird_art_actor(const BirdFigure *figure);

void bird_art_draw(Canvas *canvas, const BirdFigure *figure, Point centre, float opacity);
