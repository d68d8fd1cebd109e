#include "client/gfx/bird_art.h"

#include <math.h>

/* In the art's own units. The body is the solid ellipse in the middle of bird/body.svg, outline included. */
enum {
    FRAME_SIZE = 120,
    BODY_WIDTH = 78,
    BODY_HEIGHT = 62,
    RESTING_WING_AGE = 5,
};

static const struct {
    const char *name;
    Palette palette;
} PLUMAGES[BIRD_COLOURS] = {
    {"Sunny", {{0xFFEE8C, 0xFFD23F, 0xF59E1B}}}, {"Cherry", {{0xFF9C94, 0xF5494F, 0xC22945}}},
    {"Ocean", {{0x93C5FF, 0x3F8AF5, 0x2A5BCB}}}, {"Blossom", {{0xFFCFE6, 0xFF8FC4, 0xE25A9E}}},
    {"Mint", {{0xB4FBE0, 0x47DDB0, 0x1CA58C}}},  {"Grape", {{0xD3B2FF, 0x9F68F0, 0x6F40C4}}},
    {"Mango", {{0xFFC58A, 0xFF9035, 0xE05E1A}}}, {"Snow", {{0xFFFFFF, 0xEEF2FA, 0xB3BFDA}}},
    {"Lime", {{0xE6FB9A, 0xB0E035, 0x74AE1E}}},  {"Cocoa", {{0xDDAE85, 0xAD7449, 0x7D4A2E}}},
    {"Ice", {{0xC9F6FF, 0x68DAF7, 0x2EA5D6}}},   {"Midnight", {{0x9A9FC4, 0x61658F, 0x434469}}},
};

static const ArtId HATS[BIRD_HATS] = {
    ART_HAT_CREST, ART_HAT_CAP,     ART_HAT_TOP_HAT, ART_HAT_PARTY,    ART_HAT_VIKING, ART_HAT_BOBBLE, ART_HAT_WIZARD,
    ART_HAT_DAISY, ART_HAT_AVIATOR, ART_HAT_CHEF,    ART_HAT_EXPLORER, ART_HAT_PIRATE, ART_HAT_HALO,   ART_HAT_LAUREL};
static const ArtId TRAILS[BIRD_TRAILS] = {ART_NONE,         ART_TRAIL_SPARKS,  ART_TRAIL_LEAVES,  ART_TRAIL_STARS,
                                          ART_TRAIL_HEARTS, ART_TRAIL_BUBBLES, ART_TRAIL_RAINBOWS};

const char *bird_art_colour_name(uint32_t colour) {
    return PLUMAGES[colour % BIRD_COLOURS].name;
}

ArtId bird_art_trail(uint32_t trail) {
    return TRAILS[trail % BIRD_TRAILS];
}

BirdFigure bird_art_figure(Look look, float scale) {
    return (BirdFigure){.colour = look.colour, .hat = look.hat, .scale = scale, .wing_age = RESTING_WING_AGE};
}

float bird_art_scale(const Rules *rules, float unit) {
    return fmaxf((float)rules->bird_width / BODY_WIDTH, (float)rules->bird_height / BODY_HEIGHT) * unit / WORLD_UNIT;
}

const Palette *bird_art_palette(uint32_t colour) {
    return &PLUMAGES[colour % BIRD_COLOURS].palette;
}

Sprite bird_art_sprite(const BirdFigure *figure) {
    return (Sprite){
        .layers = {ART_BIRD_BODY, figure->dead ? ART_BIRD_EYE_DEAD : ART_BIRD_EYE,
                   figure->dead ? ART_BIRD_WING_UP : ART_BIRD_WING_LEVEL, HATS[figure->hat % BIRD_HATS]},
        .width = FRAME_SIZE * figure->scale,
        .height = FRAME_SIZE * figure->scale,
        .turn = figure->tilt,
        .palette = bird_art_palette(figure->colour),
    };
}

Actor bird_art_actor(const BirdFigure *figure) {
    return (Actor){.act = {.actor = "bird", .status = figure->dead ? "crash" : NULL},
                   .seconds = figure->wing_age / TICKS_PER_SECOND,
                   .scale = figure->scale,
                   .tilt = figure->tilt,
                   .palette = bird_art_palette(figure->colour),
                   .worn = HATS[figure->hat % BIRD_HATS]};
}

void bird_art_draw(Canvas *canvas, const BirdFigure *figure, Point centre, float opacity) {
    Actor actor = bird_art_actor(figure);
    actor.seconds = figure->dead ? 0 : actor.seconds;
    actor_draw(canvas, &actor, centre, colour_faded(COLOUR_WHITE, opacity));
}
