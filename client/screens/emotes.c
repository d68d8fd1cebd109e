#include "client/screens/emotes.h"

#include <math.h>

#include "client/screens/pictures.h"

static const char *const NAMES[EMOTE_COUNT] = {
    [EMOTE_HELLO] = "Hello", [EMOTE_WELL_FLOWN] = "Well flown", [EMOTE_LAUGH] = "Ha ha",
    [EMOTE_OOPS] = "Oops",   [EMOTE_HURRY] = "Hurry up",        [EMOTE_LOVE] = "Love it",
};

void emotes_offer(const ScreenContext *context, Play *play, WidgetId id, Area area) {
    const float gap = fminf((area.width - EMOTE_COUNT * CONTROL_SIZE) / (EMOTE_COUNT - 1), context->layout->gap);
    for (uint32_t i = 0; i < EMOTE_COUNT; i++) {
        const Area button = area_column(area, i, EMOTE_COUNT, gap);
        if (ui_icon_button(context->ui, id + i, WIDGET_ICON, button, (ArtId)(ART_EMOTE_HELLO + i), NAMES[i])) {
            play_emote(play, (Emote)i);
        }
    }
}

void emotes_draw_bubble(const ScreenContext *context, const SeatEmote *latest, Point centre) {
    if (context->now >= latest->until) {
        return;
    }
    centre.y -= 5 * fabsf(sinf(picture_sway_time(context) * 7));
    const Area bubble = {centre.x - 28, centre.y - 28, 56, 56};
    sprite_draw_rounded(context->canvas, area_grown(bubble, 3), 31, COLOUR_INK);
    sprite_draw_rounded(context->canvas, bubble, 28, COLOUR_WHITE);
    sprite_draw_art(context->canvas, (ArtId)(ART_EMOTE_HELLO + latest->emote), centre, 0.68F);
}
