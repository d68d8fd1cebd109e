#include "client/screens/room/result_list.h"

#include "client/screens/controls.h"
#include "client/screens/emotes.h"
#include "client/screens/pictures.h"
#include "client/screens/room/podium.h"
#include "client/screens/room/seat_list.h"
#include "client/screens/room/team_table.h"
#include "client/session/party_words.h"
#include "client/ui/scoring.h"
#include "common/base/memory.h"

enum {
    ROW_HEIGHT = 40,
    ROW_GAP = 5,
    PLACE_WIDTH = 40,
    PAGER_WIDTH = 124,
    ROOM_BUTTON_WIDTH = 62,
};

static uint32_t count_rows(const ResultList *list) {
    return list->table_shown ? list->review->table->count : list->plays->state->results.count;
}

void result_list_show(ResultList *list, bool table) {
    list->table_shown = table;
    list->page = 0;
}

static bool is_private(const Plays *plays) {
    return !plays->state->room.is_public && !plays_is_solo(plays);
}

/* The heading grows if it has to hold buttons. */
bool result_list_update(Ui *ui, ResultList *list, WidgetId id, Area area) {
    const uint32_t count = count_rows(list);
    Area rest = area;
    list->heading = area_cut(&rest, SIDE_TOP, 28, 0);
    list->rows = grid_fit(rest, rest.width, ROW_HEIGHT, ROW_GAP);
    if (count > list->rows.count || is_private(list->plays)) {
        list->heading = area_cut(&area, SIDE_TOP, CONTROL_SIZE, ROW_GAP + 2);
        list->rows = grid_fit(area, area.width, ROW_HEIGHT, ROW_GAP);
    }
    const bool to_room =
        is_private(list->plays) &&
        ui_icon_button(ui, id + 1, WIDGET_TILE, area_cut(&list->heading, SIDE_RIGHT, ROOM_BUTTON_WIDTH, ROW_GAP),
                       room_info_is_host(&list->plays->state->room) ? ART_ICON_SETTINGS : ART_ICON_FRIENDS, "Room");
    const Area pager = count > list->rows.count ? area_cut(&list->heading, SIDE_RIGHT, PAGER_WIDTH, 0) : (Area){0};
    control_page(ui, id, pager, count, list->rows.count, &list->page);
    return to_room;
}

static void draw_place(Canvas *canvas, Area row, uint32_t place) {
    if (place > 0) {
        label_format(canvas, (Point){row.x + PLACE_WIDTH / 2.0F + 2, area_centre(row).y},
                     (LabelStyle){.size = place < 100 ? 22 : 18, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, "%u",
                     (unsigned)place);
    }
}

/* A row's place and player, leaving `reserved` free at its right. */
static void draw_entry(const ScreenContext *context, const ResultList *list, Area area, const SeriesRow *row,
                       float reserved) {
    const bool own = row->info.player == list->plays->state->player;
    const bool marked = own && area.width - reserved > 340; /* where there is room */
    const float y = area_centre(area).y;
    sprite_draw_rounded(context->canvas, area, 13, own ? COLOUR_OWN_ROW : COLOUR_PAPER_SHADE);
    draw_place(context->canvas, area, row->place);
    const float end = picture_player(context->canvas, (Point){area.x + PLACE_WIDTH, y}, &row->info,
                                     area.width - reserved - PLACE_WIDTH - (marked ? 48.0F : 0));
    if (marked) {
        ui_draw_tag(context->canvas, (Point){end, y}, COLOUR_INK, "YOU");
    }
    if (list->plays->state->seats[row->seat].player == row->info.player) {
        emotes_draw_bubble(context, &list->emotes[row->seat], (Point){area.x + PLACE_WIDTH + 22, y});
    }
}

/* For a bird that has not been knocked out. */
static const char *survivor_word(const SeriesTable *table) {
    return series_table_is_final(table) && table->rows[0].info.points > 0 ? "won" : "in";
}

static void draw_table_row(const ScreenContext *context, const ResultList *list, uint32_t index, Area area) {
    const SeriesTable *table = list->review->table;
    SeriesRow row = table->rows[index];
    const char *state = seat_list_state(&row.info);
    char text[32];
    if (table->cup) {
        text_copy(text, sizeof text, state[0] != '\0' ? state : survivor_word(table));
    } else {
        text_format(text, sizeof text, "%s%u", row.info.status == SEAT_LEFT ? "left · " : "",
                    (unsigned)row.info.points);
    }
    row.place = table->rows[0].info.points > 0 ? row.place : 0;
    draw_entry(context, list, area, &row, label_width(context->canvas, text, 22) + 24);
    label_draw(context->canvas, (Point){area.x + area.width - 16, area_centre(area).y},
               (LabelStyle){.size = 22, .colour = COLOUR_INK, .align = ALIGN_RIGHT}, text);
}

/* What the round earned: points, or in a cup a place in the next. */
static void draw_reward(Canvas *canvas, const SeriesTable *table, const SeriesRow *row, Point right) {
    const bool out = row->info.knocked_out;
    const LabelStyle style = {.size = 22, .colour = out ? COLOUR_BAD : COLOUR_GOOD, .align = ALIGN_RIGHT};
    if (table->cup) {
        label_draw(canvas, right, style, out ? "out" : survivor_word(table));
    } else {
        label_format(canvas, right, style, "+%u", (unsigned)row->info.points);
    }
}

static void draw_standing(const ScreenContext *context, const ResultList *list, uint32_t index, Area area) {
    const Review *review = list->review;
    const Results *results = &list->plays->state->results;
    const Standing *standing = &results->standings[index];
    const LabelStyle style = {.size = 22, .colour = COLOUR_INK, .align = ALIGN_RIGHT};
    const float points_width = review_in_series(review) ? 52 : 0;
    const Point right = {area.x + area.width - 16 - points_width, area_centre(area).y};
    const ScoreText score = scoring_format(results->setup.mode, record_of(standing->score, standing->hundredths));
    const uint32_t on_table = series_table_find(review->table, standing->seat);
    const SeatInfo seat =
        on_table < review->table->count ? review->table->rows[on_table].info : (SeatInfo){.knocked_out = true};
    const SeriesRow row = {results->standings[0].score > 0 ? standing->place : 0,
                           standing->seat,
                           {.bot = standing->bot,
                            .knocked_out = seat.knocked_out,
                            .team = seat.team,
                            .points = standing->points,
                            .player = standing->player,
                            .avatar = standing->avatar}};
    const char *text = standing->place > 0 ? score.text : "no start";
    const float width = label_width(context->canvas, text, style.size);
    draw_entry(context, list, area, &row, width + points_width + (standing->hundredths > 0 ? 44.0F : 20.0F));
    label_draw(context->canvas, right, style, text);
    if (standing->hundredths > 0) {
        sprite_draw_art(context->canvas, ART_ICON_FLAG, (Point){right.x - width - 16, right.y}, 0.5F);
    }
    if (review_in_series(review)) {
        draw_reward(context->canvas, review->table, &row, (Point){right.x + points_width, right.y});
    }
}

static void draw_duellist(const ScreenContext *context, const ResultList *list, uint32_t index, Area area) {
    const Review *review = list->review;
    const SeriesRow *row = &review->duel[index];
    const LabelStyle style = {.size = 22, .colour = COLOUR_INK, .align = ALIGN_RIGHT};
    const float y = area_centre(area).y;
    if (index == review->own_row) {
        draw_entry(context, list, area, row, 130);
    } else {
        sprite_draw_rounded(context->canvas, area, 13, COLOUR_PAPER_SHADE);
        draw_place(context->canvas, area, row->place);
        sprite_draw_art(context->canvas, ART_ICON_GHOST, (Point){area.x + PLACE_WIDTH + 24, y}, 0.65F);
        label_draw(context->canvas, (Point){area.x + PLACE_WIDTH + 52, y},
                   (LabelStyle){.size = 21, .colour = COLOUR_INK, .max_width = area.width - 220},
                   row->info.avatar.name);
    }
    label_draw(context->canvas, (Point){area.x + area.width - 16, y}, style,
               scoring_format(list->plays->state->results.setup.mode, review->duel_records[index]).text);
}

/* What comes next in a private room, and when. */
static void draw_outlook(const ScreenContext *context, const PlayState *play, Area area) {
    const RoomInfo *room = &play->room;
    const Area when = area_cut(&area, SIDE_TOP, area.height / 2, 0);
    if (!picture_countdown(context, play, when, ALIGN_LEFT)) {
        ui_draw_paragraph(context->canvas, when, (LabelStyle){.size = 18, .colour = COLOUR_MUTED},
                          room->settings.paused ? "Paused by the host" : "Next race");
    }
    ui_draw_paragraph(context->canvas, area, (LabelStyle){.size = 18, .colour = COLOUR_INK}, party_summary(room).text);
}

static void draw_heading(const ScreenContext *context, const ResultList *list) {
    Area area = list->heading;
    area_cut(&area, SIDE_LEFT, 8, 0);
    if (is_private(list->plays)) {
        draw_outlook(context, list->plays->state, area);
    } else if (plays_is_solo(list->plays) || !picture_countdown(context, list->plays->state, area, ALIGN_LEFT)) {
        ui_draw_paragraph(context->canvas, area, (LabelStyle){.size = 18, .colour = COLOUR_MUTED},
                          scoring_order(list->plays->state->results.setup.mode));
    }
}

void result_list_draw(const ScreenContext *context, const ResultList *list) {
    const Review *review = list->review;
    const uint32_t own = list->table_shown ? review->own_table_row : review->own_row;
    draw_heading(context, list);
    for (uint32_t row = 0; row < list->rows.count; row++) {
        const uint32_t i = series_table_paged(list->page * list->rows.count + row, own, list->rows.count);
        const Area area = grid_cell(list->rows, row);
        if (review->is_duel && i < COUNT_OF(review->duel)) {
            draw_duellist(context, list, i, area);
        } else if (i >= count_rows(list)) {
            sprite_draw_rounded(context->canvas, area, 13, colour_faded(COLOUR_PAPER_SHADE, 0.4F));
        } else if (list->table_shown) {
            draw_table_row(context, list, i, area);
        } else {
            draw_standing(context, list, i, area);
        }
    }
}

/* The showcase's ground and title. Returns the rest of it. */
static Area draw_ground(const ScreenContext *context, Area area, const char *title) {
    sprite_draw_rounded(context->canvas, area, 20, COLOUR_SKY);
    area = area_grown(area, -6);
    label_draw(context->canvas, area_centre(area_cut(&area, SIDE_TOP, context->layout->compact ? 24 : 32, 2)),
               (LabelStyle){.size = 21, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, title);
    return area;
}

static void draw_leaders(const ScreenContext *context, const ResultList *list, Area area) {
    const Review *review = list->review;
    area = draw_ground(context, area, review->table->cup ? "The cup so far" : "The series so far");
    const Grid grid = grid_fit(area, area.width, 36, 4);
    for (uint32_t i = 0; i < SDL_min(review->table->count, grid.count); i++) {
        draw_table_row(context, list, series_table_paged(i, review->own_table_row, grid.count), grid_cell(grid, i));
    }
}

void result_list_draw_showcase(const ScreenContext *context, const ResultList *list, Area area) {
    const Review *review = list->review;
    const Results *results = &list->plays->state->results;
    const SeriesTable *table = review->table;
    if (review_in_series(review) && table->team_count > 0) {
        area = draw_ground(context, area, series_table_is_final(table) ? "The teams" : "The teams so far");
        area_cut(&area, SIDE_TOP, 16, 0); /* for a crown */
        team_table_draw_cards(context->canvas, list->plays->state, table, area_centred(area, area.width, 64));
        return;
    }
    if (review_in_series(review) && !series_table_is_final(table)) {
        draw_leaders(context, list, area);
        return;
    }
    if (!review->has_winner) {
        ui_draw_paragraph(context->canvas, draw_ground(context, area, "No winner"),
                          (LabelStyle){.size = 21, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE},
                          "It takes a score to win.");
        return;
    }
    Medallist medallists[PODIUM_STEPS] = {{0}};
    for (uint32_t i = 0; i < SDL_min(review_in_series(review) ? table->count : results->count, PODIUM_STEPS); i++) {
        medallists[i] =
            review_in_series(review)
                ? (Medallist){table->rows[i].place, &table->rows[i].info.avatar, table->rows[i].info.bot}
                : (Medallist){results->standings[i].place, &results->standings[i].avatar, results->standings[i].bot};
    }
    for (uint32_t i = 0; review->is_duel && i < COUNT_OF(review->duel); i++) {
        medallists[i] = (Medallist){review->duel[i].place, &review->duel[i].info.avatar, false};
    }
    podium_draw(context, area, medallists);
}
