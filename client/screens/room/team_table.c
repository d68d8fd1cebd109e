#include "client/screens/room/team_table.h"

#include "client/gfx/sprite.h"
#include "client/gfx/team_mark.h"
#include "common/model/party.h"

static Area card_area(const SeriesTable *table, Area area, uint32_t index) {
    return area_column(area, index, table->team_count, 6);
}

static bool is_own(const PlayState *play, const TeamRow *row) {
    return play->seats[play->room.own_seat].team == row->team;
}

void team_table_offer(Ui *ui, Play *play, WidgetId id, const SeriesTable *table, Area area) {
    for (uint32_t i = 0; i < table->team_count; i++) {
        const TeamRow *row = &table->teams[i];
        const bool own = is_own(play_state(play), row);
        if (ui_button(ui, id + row->team - 1, own ? WIDGET_CHOSEN : WIDGET_CARD, card_area(table, area, i),
                      party_team_name(row->team)) &&
            !own) {
            play_choose(play, SEAT_CHOICE_TEAM, row->team);
        }
    }
}

void team_table_draw(Canvas *canvas, const SeriesTable *table, Area area) {
    for (uint32_t i = 0; i < table->team_count; i++) {
        const TeamRow *row = &table->teams[i];
        const Point centre = area_centre(card_area(table, area, i));
        const char *name = party_team_name(row->team);
        const float left = centre.x - (TEAM_MARK_SIZE + 3 + label_width(canvas, name, 16)) / 2;
        const LabelStyle style = {.size = 18, .colour = COLOUR_INK, .align = ALIGN_CENTRE};
        team_mark_draw(canvas, row->team, (Point){left + TEAM_MARK_SIZE / 2.0F, centre.y - 12});
        label_draw(canvas, (Point){left + TEAM_MARK_SIZE + 3, centre.y - 12},
                   (LabelStyle){.size = 16, .colour = COLOUR_INK}, name);
        const uint32_t figure = table->flown > 0 ? row->points : row->birds;
        label_format(canvas, (Point){centre.x, centre.y + 9}, style, "%u %s%s", (unsigned)figure,
                     table->flown > 0 ? "pt" : "bird", figure == 1 ? "" : "s");
    }
}

void team_table_draw_cards(Canvas *canvas, const PlayState *play, const SeriesTable *table, Area area) {
    for (uint32_t i = 0; i < table->team_count; i++) {
        const TeamRow *row = &table->teams[i];
        const Area card = card_area(table, area, i);
        sprite_draw_rounded(canvas, card, 13, is_own(play, row) ? COLOUR_OWN_ROW : COLOUR_PAPER);
        if (series_table_is_final(table) && row->place == 1 && row->points > 0) {
            sprite_draw_art(canvas, ART_CROWN, (Point){area_centre(card).x, card.y - 10}, 1);
        }
    }
    team_table_draw(canvas, table, area);
}
