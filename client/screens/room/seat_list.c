#include "client/screens/room/seat_list.h"

#include "client/gfx/team_mark.h"
#include "client/screens/controls.h"
#include "client/screens/emotes.h"
#include "client/screens/pictures.h"

enum {
    SLOT_WIDTH = 300,
    SLOT_GAP = 6,
    CAPTION_HEIGHT = 44,
    SIT_OUT_WIDTH = 66,
    PAGER_WIDTH = 140,
};

/* From the list's first id. */
enum {
    ID_PAGE,
    ID_SIT_OUT,
    ID_KICKS,
    ID_SEATS = ID_KICKS + MAX_SEATS,
};

static uint32_t page_start(const SeatList *list) {
    return list->page * list->slots.count;
}

static uint32_t page_end(const SeatList *list) {
    return SDL_min(list->table.count, page_start(list) + list->slots.count);
}

static bool can_kick(const RoomInfo *room, uint32_t seat) {
    return room_info_is_host(room) && seat != room->own_seat;
}

static bool can_sit_out(const RoomInfo *room, uint32_t seat) {
    return !room->is_public && seat == room->own_seat;
}

static bool would_be_barred(const SeriesRow *row) {
    return !row->info.bot && row->info.status != SEAT_LEFT;
}

static bool is_doomed(const SeatList *list, const SeriesRow *row) {
    return !row->info.bot && list->doomed == row->info.player;
}

/* What the button at its side leaves of a player's slot. */
static Area seat_area(const SeatList *list, uint32_t index, Area *button) {
    const RoomInfo *room = &list->plays->state->room;
    const SeriesRow *row = &list->table.rows[index];
    Area slot = grid_cell(list->slots, index - page_start(list));
    if (can_kick(room, row->seat)) {
        *button = area_cut(&slot, SIDE_RIGHT, is_doomed(list, row) ? 84 : CONTROL_SIZE, 4);
    } else if (can_sit_out(room, row->seat)) {
        *button = area_cut(&slot, SIDE_RIGHT, SIT_OUT_WIDTH, 4);
    }
    return slot;
}

static void offer_sitting_out(Ui *ui, Play *play, WidgetId id, Area area, bool out) {
    if (ui_icon_button(ui, id, WIDGET_TILE, area, out ? ART_ICON_AGAIN : ART_ICON_WATCH,
                       out ? "I'm back" : "Sit out")) {
        play_choose(play, SEAT_CHOICE_SIT_OUT, out ? 0 : 1);
    }
}

/* A person cannot come back, so kicking one takes two presses. */
static bool update_seats(const ScreenContext *context, SeatList *list, WidgetId id) {
    const RoomInfo *room = &list->plays->state->room;
    PlayerId doomed = 0;
    bool removed = false;
    for (uint32_t i = page_start(list); i < page_end(list); i++) {
        const SeriesRow *row = &list->table.rows[i];
        const WidgetKind kind = row->seat == room->own_seat ? WIDGET_OWN_ROW : WIDGET_ROW;
        Area button = {0};
        const Area seat = seat_area(list, i, &button);
        if (!row->info.bot && ui_button(context->ui, id + ID_SEATS + row->seat, kind, seat, row->info.avatar.name)) {
            list->browsing->source = list->plays->online_is_hosted ? SOURCE_HOSTED : SOURCE_SERVER;
            browsing_open_profile(list->browsing, context->navigator, row->info.player, row->info.avatar.name);
        }
        if (can_sit_out(room, row->seat)) {
            offer_sitting_out(context->ui, list->plays->shown, id + ID_SIT_OUT, button, row->info.sitting_out);
        }
        const WidgetId kick_id = id + ID_KICKS + row->seat;
        const bool asking = is_doomed(list, row);
        const char *verb = would_be_barred(row) ? "Kick" : "Remove";
        const bool pressed =
            can_kick(room, row->seat) && ui_icon_button(context->ui, kick_id, WIDGET_CHIP, button,
                                                        asking ? ART_NONE : ART_ICON_CROSS, asking ? "Kick?" : verb);
        if (pressed && (asking || !would_be_barred(row))) {
            play_kick(list->plays->shown, row->seat);
            removed = true;
        } else if ((pressed || asking) && context->ui->focus == kick_id) {
            doomed = row->info.player;
        }
    }
    list->doomed = doomed;
    return removed;
}

static void arrange(SeatList *list, Area area, float caption_height) {
    Area slots = area;
    area_cut(&slots, SIDE_BOTTOM, caption_height, SLOT_GAP);
    list->slots = grid_fit(slots, SLOT_WIDTH, CONTROL_SIZE, SLOT_GAP);
    const float left_over = area_bottom(area) - area_bottom(grid_cell(list->slots, list->slots.count - 1)) - SLOT_GAP;
    list->caption = area_cut(&area, SIDE_BOTTOM, SDL_clamp(left_over, caption_height, CONTROL_SIZE), 0);
}

static void keep_own_row_in_sight(SeatList *list, uint32_t own_seat) {
    SeriesTable *table = &list->table;
    const uint32_t own = series_table_find(table, own_seat);
    if (own < table->count) {
        const SeriesRow own_row = table->rows[own];
        for (uint32_t i = own + 1; i-- > 0;) {
            const uint32_t from = series_table_paged(i, own, list->slots.count);
            table->rows[i] = from == own ? own_row : table->rows[from];
        }
    }
}

bool seat_list_update(const ScreenContext *context, SeatList *list, WidgetId id, Area area) {
    Area pager = {0};
    series_table_make(&list->table, list->plays->state);
    arrange(list, area, CAPTION_HEIGHT);
    if (list->table.count > list->slots.count) {
        arrange(list, area, CONTROL_SIZE);
        pager = area_cut(&list->caption, SIDE_RIGHT, PAGER_WIDTH, SLOT_GAP);
    }
    keep_own_row_in_sight(list, list->plays->state->room.own_seat);
    control_page(context->ui, id + ID_PAGE, pager, list->table.count, list->slots.count, &list->page);
    return update_seats(context, list, id);
}

const char *seat_list_state(const SeatInfo *seat) {
    if (seat->status != SEAT_PRESENT) {
        return seat->status == SEAT_AWAY ? "away" : "left";
    }
    if (seat->sitting_out) {
        return "sitting out";
    }
    return seat->knocked_out ? "out" : "";
}

static void draw_seat(Canvas *canvas, const SeatList *list, const SeriesRow *row, Area area) {
    const RoomInfo *room = &list->plays->state->room;
    const SeatInfo *seat = &row->info;
    const float y = area_centre(area).y;
    const BirdFigure figure = bird_art_figure(seat->avatar.look, 0.4F);
    float left = area.x + 56;
    float right = area.x + area.width - 8;
    bird_art_draw(canvas, &figure, (Point){area.x + 28, y + 2}, 1);
    team_mark_draw(canvas, seat->team, (Point){area.x + 42, y + 12});
    if (list->table.flown > 0 && !list->table.cup) {
        label_format(canvas, (Point){right, y - 7},
                     (LabelStyle){.size = 21, .colour = COLOUR_INK, .align = ALIGN_RIGHT}, "%u",
                     (unsigned)seat->points);
        label_draw(canvas, (Point){right, y + 12},
                   (LabelStyle){.size = 14, .colour = COLOUR_MUTED, .align = ALIGN_RIGHT}, "pts");
        right -= 44;
    }
    if (seat->ready && seat->status == SEAT_PRESENT) {
        sprite_draw_art(canvas, ART_TICK, (Point){right - 14, y}, 0.8F);
        right -= 32;
    }
    label_draw(canvas, (Point){left, y - 8}, (LabelStyle){.size = 21, .colour = COLOUR_INK, .max_width = right - left},
               seat->avatar.name);
    const char *state = seat_list_state(seat);
    char text[96];
    text_format(text, sizeof text, "%s%s", state, state[0] != '\0' ? " · " : "");
    if (seat->bot) {
        sprite_draw_art(canvas, ART_ICON_ROBOT, (Point){left + 9, y + 12}, 0.4F);
        left += 22;
        text_append(text, sizeof text, "%s bot", bot_level_title(seat->level));
    } else {
        text_append(text, sizeof text, "%s%s%s", player_tag(seat->player).text,
                    row->seat == room->own_seat ? " · you" : "", row->seat == room->host_seat ? " · host" : "");
    }
    label_draw(
        canvas, (Point){left, y + 13},
        (LabelStyle){.size = 14, .colour = state[0] != '\0' ? COLOUR_CAUTION : COLOUR_MUTED, .max_width = right - left},
        text);
}

/* People's rows are widgets, and have their own ground. */
void seat_list_draw(Canvas *canvas, const SeatList *list) {
    for (uint32_t slot = 0; slot < list->slots.count; slot++) {
        const uint32_t i = page_start(list) + slot;
        if (i >= list->table.count) {
            sprite_draw_rounded(canvas, grid_cell(list->slots, slot), 12, colour_faded(COLOUR_PAPER_SHADE, 0.4F));
        } else if (list->table.rows[i].info.bot) {
            sprite_draw_rounded(canvas, seat_area(list, i, &(Area){0}), 12, COLOUR_PAPER_SHADE);
        }
    }
}

void seat_list_decorate(const ScreenContext *context, const SeatList *list) {
    for (uint32_t i = page_start(list); i < page_end(list); i++) {
        const Area area = seat_area(list, i, &(Area){0});
        draw_seat(context->canvas, list, &list->table.rows[i], area);
        emotes_draw_bubble(context, &list->emotes[list->table.rows[i].seat], (Point){area.x + 26, area_centre(area).y});
    }
}
