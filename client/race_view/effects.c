#include "client/race_view/effects.h"

#include <math.h>

#include "client/gfx/bird_art.h"
#include "common/base/memory.h"

#define JOLT_SECONDS 0.32
#define FLASH_SECONDS 0.16
#define FULL_TURN 6.2831853F

enum {
    ANY_VALUE = -1,
    ROCK_STEP = 24, /* degrees */
    ROCK_STEPS = 2, /* either way */
};

/* Lengths are in the world's view. */
struct SprayKind {
    AnnouncementKind cause;
    int32_t value;
    bool own;
    bool feathers; /* in the bird's colour, and rocking as they sink */
    ArtId art;
    uint32_t pieces;
    float scale;
    float seconds;
    Point from;
    Point reach; /* how far the pieces are thrown */
    float sink;  /* in a second */
};

static const SprayKind SPRAY_KINDS[] = {
    {ANNOUNCE_FLAP, ANY_VALUE, true, false, ART_PUFF, 3, 0.55F, 0.35F, {-22, 26}, {18, 12}, 50},
    {ANNOUNCE_SCORE, ANY_VALUE, true, false, ART_SPARK, 6, 0.7F, 0.45F, {20, 0}, {70, 80}, 0},
    {ANNOUNCE_PICKUP, PICKUP_RING, true, false, ART_SPARK, 5, 0.7F, 0.35F, {20, 0}, {50, 70}, 0},
    {ANNOUNCE_PICKUP, PICKUP_PERFECT_RING, true, false, ART_STAR, 10, 0.6F, 0.55F, {40, 0}, {110, 130}, 0},
    {ANNOUNCE_PICKUP, PICKUP_PELLET, true, false, ART_SPARK, 3, 0.5F, 0.25F, {40, 0}, {30, 40}, 0},
    {ANNOUNCE_PICKUP, PICKUP_POWER, true, false, ART_PUFF, 12, 1, 0.6F, {30, 0}, {190, 190}, 0},
    {ANNOUNCE_PICKUP, PICKUP_SPOOK, true, false, ART_BURST, 1, 1.3F, 0.25F, {30, 0}, {0, 0}, 0},
    {ANNOUNCE_PICKUP, PICKUP_SPOOK, true, false, ART_STAR, 10, 0.6F, 0.7F, {30, 0}, {140, 140}, 40},
    {ANNOUNCE_CLOSE_CALL, 1, true, false, ART_SPARK, 8, 0.7F, 0.4F, {-20, 0}, {60, 60}, 0},
    {ANNOUNCE_RESTART, ANY_VALUE, true, false, ART_PUFF, 8, 1, 0.4F, {0, 0}, {70, 70}, 0},
    {ANNOUNCE_FINISH, ANY_VALUE, true, false, ART_STAR, 22, 0.6F, 1.5F, {40, -20}, {280, 240}, 90},
    {ANNOUNCE_BEST, ANY_VALUE, true, false, ART_SPARK, 18, 1.1F, 1.1F, {60, 0}, {220, 200}, 60},
    {ANNOUNCE_CRASH, ANY_VALUE, true, false, ART_BURST, 1, 1.3F, 0.2F, {14, 0}, {0, 0}, 0},
    {ANNOUNCE_CRASH, ANY_VALUE, true, true, ART_FEATHER, 14, 1, 1.5F, {0, -14}, {135, 115}, 70},
    {ANNOUNCE_CRASH, ANY_VALUE, false, true, ART_FEATHER, 3, 1, 0.7F, {0, -8}, {60, 60}, 70},
    {ANNOUNCE_LANDING, ANY_VALUE, true, false, ART_PUFF, 7, 1, 0.5F, {0, 18}, {70, 12}, -30},
};

static void start_spray(Effects *effects, const SprayKind *kind, const Announcement *announcement) {
    Spray *oldest = &effects->sprays[effects->count % MAX_SPRAYS];
    if (kind->own || oldest->kind == NULL || effects->now >= oldest->began + oldest->kind->seconds) {
        *oldest = (Spray){
            kind, effects->now, announcement->x, announcement->y, (uint32_t)announcement->value, effects->count++};
    }
}

void effects_hear(Effects *effects, const Announcement *announcement) {
    if (announcement->kind == ANNOUNCE_RACE) {
        *effects = (Effects){.calm = effects->calm};
    }
    if (effects->calm) {
        return;
    }
    if (announcement->kind == ANNOUNCE_CRASH && announcement->own) {
        effects->jolt_ends = effects->now + JOLT_SECONDS;
    }
    for (size_t i = 0; i < COUNT_OF(SPRAY_KINDS); i++) {
        const SprayKind *kind = &SPRAY_KINDS[i];
        if (kind->cause == announcement->kind && kind->own == announcement->own &&
            (kind->value == ANY_VALUE || kind->value == announcement->value)) {
            start_spray(effects, kind, announcement);
        }
    }
}

void effects_update(Effects *effects, double seconds) {
    effects->now += seconds;
}

Point effects_shake(const Effects *effects) {
    const double left = fmax(effects->jolt_ends - effects->now, 0);
    const double size = WORLD_MAX_SHAKE * left / JOLT_SECONDS;
    return (Point){(float)(size * sin(left * 75)), (float)(size * 0.7 * cos(left * 58))};
}

/* From 0 to 1, and spread evenly however few are taken in a row. */
static float scatter(uint32_t number) {
    return (float)(number * 0x9E3779B9U >> 8U) / (float)(1U << 24U);
}

static void draw_piece(Canvas *canvas, const SprayKind *kind, uint32_t colour, int rock, Point at, float opacity) {
    Sprite sprite = sprite_of(canvas, kind->art, kind->scale);
    if (kind->feathers) {
        sprite.palette = bird_art_palette(colour);
        sprite.turn = (float)(rock * ROCK_STEP);
    }
    sprite_draw(canvas, &sprite, at, colour_as_tint(colour_faded(COLOUR_WHITE, opacity)));
}

static void draw_spray(Canvas *canvas, const Spray *spray, Point origin, float age) {
    const SprayKind *kind = spray->kind;
    const float opacity = fminf((1 - age / kind->seconds) * 2.5F, 1);
    for (uint32_t i = 0; i < kind->pieces; i++) {
        const float angle = ((float)i / (float)kind->pieces + scatter(spray->serial)) * FULL_TURN;
        const float chance = scatter(spray->serial * 7 + i);
        const float thrown = (0.5F + chance / 2) * (1 - expf(-9 * age));
        const float swing = kind->feathers ? sinf(age * 7 + chance * FULL_TURN) : 0;
        const Point at = {origin.x + cosf(angle) * kind->reach.x * thrown + swing * 14 * thrown,
                          origin.y + sinf(angle) * kind->reach.y * thrown + kind->sink * age};
        draw_piece(canvas, kind, spray->colour, (int)lroundf(swing * ROCK_STEPS), at, opacity);
    }
}

void effects_draw(Canvas *canvas, const Effects *effects, const Camera *camera) {
    for (size_t i = 0; i < MAX_SPRAYS; i++) {
        const Spray *spray = &effects->sprays[i];
        const float age = (float)(effects->now - spray->began);
        if (spray->kind != NULL && age < spray->kind->seconds) {
            const Point at = camera_point(camera, spray->x, spray->y);
            const Point from = effects->from_above ? (Point){0, 0} : spray->kind->from;
            draw_spray(canvas, spray, (Point){at.x + from.x, at.y + from.y}, age);
        }
    }
}

void effects_draw_flash(Canvas *canvas, const Effects *effects) {
    const double left = effects->jolt_ends - effects->now - (JOLT_SECONDS - FLASH_SECONDS);
    if (left > 0) {
        canvas_fill(canvas, canvas->layout.whole, colour_faded(COLOUR_WHITE, (float)(0.6 * left / FLASH_SECONDS)));
    }
}

void effects_prewarm(Canvas *canvas) {
    for (size_t i = 0; i < COUNT_OF(SPRAY_KINDS); i++) {
        for (uint32_t colour = 0; colour < BIRD_COLOURS; colour++) {
            for (int rock = -ROCK_STEPS; rock <= ROCK_STEPS; rock++) {
                draw_piece(canvas, &SPRAY_KINDS[i], colour, rock, (Point){0, 0}, 1);
            }
        }
    }
}
