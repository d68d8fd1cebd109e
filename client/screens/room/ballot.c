#include "client/screens/room/ballot.h"

#include "client/session/party_words.h"
#include "common/sim/mode.h"

/* While a race is on, the ballot is still the one that chose it. */
static uint32_t count_entries(const RoomInfo *room) {
    return room->phase == PHASE_LOBBY ? room->series.ballot_size : 0;
}

Area ballot_arrange(const Layout *layout, const RoomInfo *room, Area *body, Area *emotes) {
    if (count_entries(room) == 0) {
        return (Area){0};
    }
    if (!layout->compact) {
        return area_cut(body, SIDE_BOTTOM, CONTROL_SIZE, layout->gap);
    }
    const Area row = *emotes;
    *emotes = (Area){0};
    return row;
}

void ballot_offer(const ScreenContext *context, Play *play, WidgetId id, Area area) {
    const PlayState *state = play_state(play);
    const uint32_t count = count_entries(&state->room);
    for (uint32_t i = 0; i < count; i++) {
        const bool chosen = state->seats[state->room.own_seat].vote == i + 1;
        char text[WIDGET_TEXT_CAPACITY];
        text_format(text, sizeof text, "Vote %u: %s", (unsigned)i + 1,
                    party_kind_words(state->room.series.ballot[i]).text);
        if (ui_button(context->ui, id + i, chosen ? WIDGET_CHOSEN : WIDGET_CARD,
                      area_column(area, i, count, context->layout->gap), text)) {
            play_choose(play, SEAT_CHOICE_VOTE, chosen ? 0 : i + 1);
        }
    }
}

void ballot_draw(const ScreenContext *context, const PlayState *play, Area area) {
    const uint32_t count = count_entries(&play->room);
    for (uint32_t i = 0; i < count; i++) {
        const RaceKind kind = play->room.series.ballot[i];
        const Point centre = area_centre(area_column(area, i, count, context->layout->gap));
        uint32_t votes = 0;
        for (uint32_t seat = 0; seat < play->seat_count; seat++) {
            votes += play->seats[seat].vote == i + 1 ? 1 : 0;
        }
        label_draw(context->canvas, (Point){centre.x, centre.y - 11},
                   (LabelStyle){.size = 21, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, mode_get(kind.mode)->title);
        label_format(context->canvas, (Point){centre.x, centre.y + 9},
                     (LabelStyle){.size = 14, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, "%s · %u vote%s",
                     rules_latest(kind.rules)->title, (unsigned)votes, votes == 1 ? "" : "s");
    }
}
