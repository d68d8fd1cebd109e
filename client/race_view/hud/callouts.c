#include "client/race_view/hud/callouts.h"

#include <math.h>

#include "client/gfx/label.h"
#include "client/race_view/scene/badges.h"
#include "common/base/memory.h"
#include "common/sim/modes/feast.h"

enum {
    LIFT = 118,      /* over the bird, and over the "you" on it */
    HIGHEST_Y = 196, /* clear of the counters */
    ASIDE = 170,     /* behind a bird that is too high to have a word over it */
    MARK_SIZE = 30,
};

struct CalloutKind {
    AnnouncementKind cause;
    int32_t value;
    const char *text;
    float size;
    Colour colour;
    ArtId mark; /* on either side */
    float seconds;
};

static const CalloutKind KINDS[] = {
    {ANNOUNCE_PICKUP, PICKUP_PERFECT_RING, "Perfect!", 40, COLOUR_GOLD, ART_STAR, 0.8F},
    {ANNOUNCE_PICKUP, PICKUP_RING, "Good", 30, COLOUR_WHITE, ART_NONE, 0.7F},
    {ANNOUNCE_PICKUP, PICKUP_MISSED_RING, "Missed", 30, RACE_BAD, ART_ICON_CROSS, 0.7F},
    {ANNOUNCE_PICKUP, PICKUP_POWER, "Freeze!", 40, 0xC8F2FFFFU, ART_NONE, 0.9F},
    {ANNOUNCE_PICKUP, PICKUP_SPOOK, "500", 54, COLOUR_GOLD, ART_STAR, 1.2F},
    {ANNOUNCE_CLOSE_CALL, 0, "Close!", 30, COLOUR_WHITE, ART_NONE, 0.7F},
    {ANNOUNCE_CLOSE_CALL, 1, "By a feather!", 30, COLOUR_GOLD, ART_ICON_WARNING, 0.9F},
    {ANNOUNCE_THAW, 0, "Thawing!", 30, COLOUR_WHITE, ART_ICON_WARNING, 1},
    {ANNOUNCE_HUNT, 0, "They hunt!", 40, RACE_BAD, ART_ICON_WARNING, 0.9F},
    {ANNOUNCE_FINISH, 0, "Finished!", 54, COLOUR_GOLD, ART_STAR, 2},
};
_Static_assert(SPOOK_POINTS == 500, "the table spells it out");

void callouts_hear(Callouts *callouts, const Announcement *announcement) {
    if (announcement->kind == ANNOUNCE_RACE) {
        callouts->kind = NULL;
    }
    for (size_t i = 0; i < COUNT_OF(KINDS) && announcement->own; i++) {
        if (KINDS[i].cause == announcement->kind && KINDS[i].value == announcement->value) {
            *callouts = (Callouts){callouts->calm, &KINDS[i], 0};
        }
    }
}

void callouts_update(Callouts *callouts, double seconds) {
    callouts->age += (float)seconds;
}

static void draw_word(Canvas *canvas, const CalloutKind *kind, Point at, float opacity) {
    const LabelStyle style = {kind->size, colour_faded(kind->colour, opacity), ALIGN_CENTRE, 0,
                              colour_faded(COLOUR_INK, opacity * opacity)};
    const Sprite mark = {.layers = {kind->mark}, .width = MARK_SIZE, .height = MARK_SIZE};
    const float reach = label_width(canvas, kind->text, kind->size) / 2 + 22;
    label_draw(canvas, at, style, kind->text);
    for (int side = -1; side <= 1 && kind->mark != ART_NONE; side += 2) {
        sprite_draw(canvas, &mark, (Point){at.x + (float)side * reach, at.y},
                    colour_as_tint(colour_faded(COLOUR_WHITE, opacity)));
    }
}

void callouts_draw(Canvas *canvas, const Callouts *callouts, Point bird, float covered) {
    const CalloutKind *kind = callouts->kind;
    if (kind == NULL || callouts->age >= kind->seconds) {
        return;
    }
    const Area view = canvas->layout.whole;
    const float leftmost = view.x + label_width(canvas, kind->text, kind->size) / 2 + MARK_SIZE + 10;
    const float y = fmaxf(bird.y - LIFT, view.y + fmaxf(HIGHEST_Y, covered + MARK_SIZE));
    const float aside = fminf((y - (bird.y - LIFT)) * 5, ASIDE);
    const float spring = callouts->calm ? 0 : 24 * expf(-12 * callouts->age);
    draw_word(canvas, kind, (Point){fmaxf(bird.x - aside, leftmost), y + spring},
              fminf((kind->seconds - callouts->age) * 6, 1));
}

void callouts_prewarm(Canvas *canvas) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        draw_word(canvas, &KINDS[i], (Point){0, 0}, 1);
    }
}
