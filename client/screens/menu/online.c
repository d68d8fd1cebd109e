#include "client/screens/menu/online.h"

#include "client/screens/pictures.h"
#include "common/sim/mode.h"

#define ASK_INTERVAL SECONDS(5)
#define FIRST_ASK_DELAY MILLISECONDS(1100) /* after a race, until the server no longer names the player */

enum {
    LINE_HEIGHT = 26,
    PADDING = 8,
};

static const PlayState *server_state(const ScreenContext *context) {
    const Plays *plays = context->plays;
    const PlayState *play = plays->online != NULL && !plays->online_is_hosted ? play_state(plays->online) : NULL;
    return play != NULL && play->status == PLAY_ONLINE ? play : NULL;
}

void online_update(ScreenContext *context, Micros *next_ask) {
    const PlayState *play = server_state(context);
    if (play != NULL && context->now >= *next_ask && (!play->has_presence || context->age > FIRST_ASK_DELAY)) {
        *next_ask = context->now + ASK_INTERVAL;
        play_request_presence(context->plays->online);
    }
}

static void write_heading(const ScreenContext *context, const Presence *presence, char *text, size_t capacity) {
    if (session_is_hosting(context->session)) {
        text_format(text, capacity, "Hosting %u until you quit", (unsigned)session_count_guests(context->session));
    } else if (presence->others == 0) {
        text_copy(text, capacity, "Nobody else is online");
    } else {
        text_format(text, capacity, "%u other%s online", (unsigned)presence->others, presence->others > 1 ? "s" : "");
    }
}

void online_draw(ScreenContext *context, Area area) {
    const PlayState *play = server_state(context);
    const bool known = play != NULL && play->has_presence;
    if (!known && !session_is_hosting(context->session)) {
        return;
    }
    const Presence *presence = known ? &play->presence : &(const Presence){0};
    const uint32_t lines = SDL_min(1 + presence->count, (uint32_t)((area.height - 2 * PADDING) / LINE_HEIGHT));
    const Area card = area_centred(area, area.width, (float)lines * LINE_HEIGHT + 2 * PADDING);
    LabelStyle style = {.size = 20, .colour = COLOUR_WHITE, .align = ALIGN_CENTRE, .max_width = card.width - 16};
    Point at = {area_centre(card).x, card.y + PADDING + LINE_HEIGHT / 2.0F};
    char heading[64];
    write_heading(context, presence, heading, sizeof heading);
    sprite_draw_rounded(context->canvas, card, 18, COLOUR_GLASS);
    label_draw(context->canvas, at, style, heading);
    style.size = 17;
    for (uint32_t i = 0; i + 1 < lines; i++) {
        const PublicRacer *racer = &presence->racers[i];
        at.y += LINE_HEIGHT;
        label_format(context->canvas, at, style, "%s · %s %s", racer->name, rules_latest(racer->rules)->title,
                     mode_get(racer->mode)->title);
    }
}
