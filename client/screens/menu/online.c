#include "client/screens/menu/online.h"

#include "client/screens/pictures.h"
#include "common/sim/mode.h"

#define ASK_INTERVAL SECONDS(5)
#define FIRST_ASK_DELAY MILLISECONDS(1100) /* after a race, until the server no longer names the player */

enum {
    LINE_HEIGHT = 26,
    PADDING = 8,
    WIDE_CARD = 400, /* from which a name and its race share a line */
};

static const PlayState *server_state(const Plays *plays) {
    const PlayState *play = plays->online != NULL && !plays->online_is_hosted ? play_state(plays->online) : NULL;
    return play != NULL && play->status == PLAY_ONLINE ? play : NULL;
}

void online_update(const ScreenContext *context, const Session *session, Micros *next_ask) {
    const PlayState *play = server_state(&session->plays);
    if (play != NULL && context->now >= *next_ask && (!play->has_presence || context->age > FIRST_ASK_DELAY)) {
        *next_ask = context->now + ASK_INTERVAL;
        play_request_presence(session->plays.online);
    }
}

static void write_heading(const Session *session, const Presence *presence, char *text, size_t capacity) {
    const uint32_t guests = session_count_guests(session);
    if (session_is_hosting(session)) {
        text_format(text, capacity, "Hosting %u guest%s", (unsigned)guests, guests == 1 ? "" : "s");
    } else if (presence->others == 0) {
        text_copy(text, capacity, "No others online");
    } else {
        text_format(text, capacity, "%u other%s online", (unsigned)presence->others, presence->others > 1 ? "s" : "");
    }
}

void online_draw(Canvas *canvas, const Session *session, Area area) {
    const PlayState *play = server_state(&session->plays);
    const bool known = play != NULL && play->has_presence;
    if (!known && !session_is_hosting(session)) {
        return;
    }
    const Presence *presence = known ? &play->presence : &(const Presence){0};
    const uint32_t lines_each = area.width < WIDE_CARD ? 2 : 1;
    const uint32_t spare_lines = (uint32_t)((area.height - 2 * PADDING) / LINE_HEIGHT) - 1;
    const uint32_t named = SDL_min(presence->count, spare_lines / lines_each);
    const Area card = area_centred(area, area.width, (float)(1 + named * lines_each) * LINE_HEIGHT + 2 * PADDING);
    LabelStyle style = {.size = 20, .colour = COLOUR_WHITE, .align = ALIGN_CENTRE, .max_width = card.width - 16};
    Point at = {area_centre(card).x, card.y + PADDING + LINE_HEIGHT / 2.0F};
    char heading[64];
    write_heading(session, presence, heading, sizeof heading);
    sprite_draw_rounded(canvas, card, 18, COLOUR_GLASS);
    label_draw(canvas, at, style, heading);
    style.size = 17;
    for (const PublicRacer *racer = presence->racers; racer < presence->racers + named; racer++) {
        char race[64];
        text_format(race, sizeof race, "%s %s", rules_latest(racer->rules)->title, mode_get(racer->mode)->title);
        at.y += LINE_HEIGHT;
        if (lines_each == 1) {
            label_format(canvas, at, style, "%s · %s", racer->name, race);
        } else {
            label_draw(canvas, (Point){at.x, at.y + 4}, style, racer->name);
            at.y += LINE_HEIGHT;
            label_format(canvas, at, style, "in %s", race);
        }
    }
}
