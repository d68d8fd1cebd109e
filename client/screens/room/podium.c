#include "client/screens/room/podium.h"

#include <math.h>

#include "client/screens/pictures.h"
#include "common/base/memory.h"

enum {
    CONFETTI = 48,
    FULL_WIDTH = 434, /* of the picture, which shrinks into a smaller area */
    FULL_HEIGHT = 286,
};

void podium_draw(const ScreenContext *context, Area area, const Medallist medallists[PODIUM_STEPS]) {
    static const float SIDES[PODIUM_STEPS] = {0, -136, 136};
    static const struct {
        float height;
        Colour face;
        Colour top;
    } STEPS[] = {{120, 0xFFC933FFU, 0xFFE58AFFU}, {94, 0xB9C4DCFFU, 0xE2E8F5FFU}, {72, 0xDD9659FFU, 0xF2BE8CFFU}};
    const float across = fminf(area.width / FULL_WIDTH, 1);
    const float up = fminf(area.height / FULL_HEIGHT, 1);
    const float floor = area.y + area.height - 8;
    sprite_draw_rounded(context->canvas, area, 20, COLOUR_SKY);
    for (uint32_t i = 0; i < PODIUM_STEPS && medallists[i].place > 0; i++) {
        const Medallist *medallist = &medallists[i];
        const uint32_t step = SDL_min(medallist->place - 1, i);
        const float x = area_centre(area).x + SIDES[i] * across;
        const Area block = {x - 62 * across, floor - STEPS[step].height * up, 124 * across,
                            STEPS[step].height * up + 5};
        sprite_draw_rounded(context->canvas, area_grown(block, 3), 13, COLOUR_INK);
        sprite_draw_rounded(context->canvas, block, 10, STEPS[step].face);
        sprite_draw_rounded(context->canvas, (Area){block.x + 5, block.y + 4, block.width - 10, 10 * up}, 5,
                            STEPS[step].top);
        label_format(context->canvas, (Point){x, area_centre(block).y - 3 / (up * up)},
                     (LabelStyle){34 * up, COLOUR_WHITE, ALIGN_CENTRE, 0, COLOUR_INK}, "%u",
                     (unsigned)medallist->place);
        label_draw(context->canvas, (Point){x, floor - 9},
                   (LabelStyle){14, COLOUR_INK, ALIGN_CENTRE, block.width - 8, COLOUR_NONE}, medallist->avatar->name);
        picture_hovering(context, medallist->avatar->look, (Point){x, block.y - 42 * up}, 0.95F * up);
        if (medallist->bot) {
            sprite_draw_art(context->canvas, ART_ICON_ROBOT, (Point){x + 40 * across, area_centre(block).y - 4 / up},
                            0.55F * up);
        }
        if (medallist->place == 1) {
            sprite_draw_art(context->canvas, ART_CROWN, (Point){x, block.y - 126 * up}, 1.3F * up);
        }
    }
}

void podium_draw_confetti(const ScreenContext *context) {
    static const Colour COLOURS[] = {COLOUR_GOLD, 0xF0565CFFU, 0x3E9BF0FFU, 0x5FD068FFU, 0xFF8FC4FFU};
    const float time = picture_sway_time(context);
    for (uint32_t i = 0; i < CONFETTI && time > 0 && time < 5; i++) {
        const float phase = time * 5 + (float)i;
        const float x = context->layout->whole.width * (float)(i * 19 % CONFETTI) / CONFETTI + 24 * sinf(phase / 2);
        const float y =
            time * context->layout->whole.height * (float)(32 + i * 53 % 21) / 100 - (float)(i * 97 % 380) - 20;
        canvas_fill(context->canvas, (Area){x, y, 12, 3 + 11 * fabsf(sinf(phase))}, COLOURS[i % COUNT_OF(COLOURS)]);
    }
}
