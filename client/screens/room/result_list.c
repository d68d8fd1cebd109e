#include "client/screens/room/result_list.h"

#include "client/screens/controls.h"
#include "client/screens/emotes.h"
#include "client/screens/pictures.h"
#include "client/screens/room/podium.h"
#include "client/ui/scoring.h"
#include "common/base/memory.h"

enum {
    ROW_HEIGHT = 40,
    ROW_GAP = 5,
    PLACE_WIDTH = 40,
    PAGER_WIDTH = 150,
};

static uint32_t count_rows(const ScreenContext *context, const ResultList *list) {
    return list->table_shown ? list->review->table->count : context->plays->state->results.count;
}

/* The heading grows to hold a pager, if the rows do not fit without one. */
static void arrange_list(ResultList *places, Area list, uint32_t rows) {
    Area rest = list;
    places->heading = area_cut(&rest, SIDE_TOP, 28, 0);
    places->rows = grid_fit(rest, rest.width, ROW_HEIGHT, ROW_GAP);
    if (rows > places->rows.count) {
        places->heading = area_cut(&list, SIDE_TOP, CONTROL_SIZE, ROW_GAP + 2);
        places->pager = area_cut(&places->heading, SIDE_RIGHT, PAGER_WIDTH, 0);
        places->rows = grid_fit(list, list.width, ROW_HEIGHT, ROW_GAP);
    }
}

void result_list_show(ResultList *list, bool table) {
    list->table_shown = table;
    list->page_size = 0;
}

void result_list_update(ScreenContext *context, ResultList *list, WidgetId id, Area area) {
    arrange_list(list, area, count_rows(context, list));
    if (list->page_size != list->rows.count) {
        list->page_size = list->rows.count;
        list->page = (list->table_shown ? list->review->own_table_row : list->review->own_row) / list->page_size;
    }
    control_page(context, id, list->pager, count_rows(context, list), list->page_size, &list->page);
}

static void draw_place(ScreenContext *context, Area row, uint32_t place) {
    if (place > 0) {
        label_format(context->canvas, (Point){row.x + PLACE_WIDTH / 2.0F + 2, area_centre(row).y},
                     (LabelStyle){.size = place < 100 ? 22 : 18, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, "%u",
                     (unsigned)place);
    }
}

/* A row's place and player, leaving `reserved` free at its right. */
static void draw_entry(ScreenContext *context, Area area, const SeriesRow *row, float reserved) {
    const bool own = row->info.player == context->plays->state->player;
    const bool marked = own && area.width - reserved > 340; /* where there is room */
    const float y = area_centre(area).y;
    sprite_draw_rounded(context->canvas, area, 13, own ? COLOUR_OWN_ROW : COLOUR_PAPER_SHADE);
    draw_place(context, area, row->place);
    const float end = picture_player(context, (Point){area.x + PLACE_WIDTH, y}, &row->info,
                                     area.width - reserved - PLACE_WIDTH - (marked ? 48.0F : 0));
    if (marked) {
        ui_draw_tag(context->canvas, (Point){end, y}, COLOUR_INK, "YOU");
    }
    if (context->plays->state->seats[row->seat].player == row->info.player) {
        emotes_draw_bubble(context, row->seat, (Point){area.x + PLACE_WIDTH + 22, y});
    }
}

static void draw_table_row(ScreenContext *context, const SeriesRow *row, Area area) {
    draw_entry(context, area, row, 60);
    label_format(context->canvas, (Point){area.x + area.width - 16, area_centre(area).y},
                 (LabelStyle){.size = 22, .colour = COLOUR_INK, .align = ALIGN_RIGHT}, "%u",
                 (unsigned)row->info.points);
}

static void draw_standing(ScreenContext *context, const Review *review, const Standing *standing, Area area) {
    const LabelStyle style = {.size = 22, .colour = COLOUR_INK, .align = ALIGN_RIGHT};
    const float points_width = review_in_series(review) ? 52 : 0;
    const Point right = {area.x + area.width - 16 - points_width, area_centre(area).y};
    const ScoreText score =
        scoring_format(context->plays->state->results.setup.mode, record_of(standing->score, standing->hundredths));
    const SeriesRow row = {standing->place,
                           standing->seat,
                           {.bot = standing->bot, .player = standing->player, .avatar = standing->avatar}};
    const char *text = standing->place > 0 ? score.text : "no start";
    const float width = label_width(context->canvas, text, style.size);
    draw_entry(context, area, &row, width + points_width + (standing->hundredths > 0 ? 44.0F : 20.0F));
    label_draw(context->canvas, right, style, text);
    if (standing->hundredths > 0) {
        sprite_draw_art(context->canvas, ART_ICON_FLAG, (Point){right.x - width - 16, right.y}, 0.5F);
    }
    if (review_in_series(review)) {
        label_format(context->canvas, (Point){right.x + points_width, right.y},
                     (LabelStyle){.size = 22, .colour = COLOUR_GOOD, .align = ALIGN_RIGHT}, "+%u",
                     (unsigned)standing->points);
    }
}

static void draw_duellist(ScreenContext *context, const Review *review, uint32_t index, Area area) {
    const SeriesRow *row = &review->duel[index];
    const LabelStyle style = {.size = 22, .colour = COLOUR_INK, .align = ALIGN_RIGHT};
    const float y = area_centre(area).y;
    if (index == review->own_row) {
        draw_entry(context, area, row, 130);
    } else {
        sprite_draw_rounded(context->canvas, area, 13, COLOUR_PAPER_SHADE);
        draw_place(context, area, row->place);
        sprite_draw_art(context->canvas, ART_ICON_GHOST, (Point){area.x + PLACE_WIDTH + 24, y}, 0.65F);
        label_draw(context->canvas, (Point){area.x + PLACE_WIDTH + 52, y},
                   (LabelStyle){.size = 21, .colour = COLOUR_INK, .max_width = area.width - 220},
                   row->info.avatar.name);
    }
    label_draw(context->canvas, (Point){area.x + area.width - 16, y}, style,
               scoring_format(context->plays->state->results.setup.mode, review->duel_records[index]).text);
}

/* The countdown to the next race takes its place. */
static void draw_heading(ScreenContext *context, const ResultList *list) {
    Area area = list->heading;
    area_cut(&area, SIDE_LEFT, 8, 0);
    if (plays_is_solo(context->plays) || !picture_countdown(context, area, ALIGN_LEFT)) {
        ui_draw_paragraph(context->canvas, area, (LabelStyle){.size = 18, .colour = COLOUR_MUTED},
                          list->table_shown ? "The series, by points"
                                            : scoring_order(context->plays->state->results.setup.mode));
    }
}

void result_list_draw(ScreenContext *context, const ResultList *list) {
    const Review *review = list->review;
    const Results *results = &context->plays->state->results;
    draw_heading(context, list);
    for (uint32_t row = 0; row < list->rows.count; row++) {
        const uint32_t i = list->page * list->rows.count + row;
        const Area area = grid_cell(list->rows, row);
        if (context->session->ghost.active && i < COUNT_OF(review->duel)) {
            draw_duellist(context, review, i, area);
        } else if (i >= count_rows(context, list)) {
            sprite_draw_rounded(context->canvas, area, 13, colour_faded(COLOUR_PAPER_SHADE, 0.4F));
        } else if (list->table_shown) {
            draw_table_row(context, &review->table->rows[i], area);
        } else {
            draw_standing(context, review, &results->standings[i], area);
        }
    }
}

/* From further down, the player takes the last row. */
static void draw_leaders(ScreenContext *context, const Review *review, Area area) {
    sprite_draw_rounded(context->canvas, area, 20, COLOUR_SKY);
    area = area_grown(area, -6);
    label_draw(context->canvas, area_centre(area_cut(&area, SIDE_TOP, context->layout->compact ? 24 : 32, 2)),
               (LabelStyle){.size = 21, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, "The series so far");
    const Grid grid = grid_fit(area, area.width, 36, 4);
    for (uint32_t i = 0; i < SDL_min(review->table->count, grid.count); i++) {
        const uint32_t row = i == grid.count - 1 ? SDL_max(i, review->own_table_row) : i;
        draw_table_row(context, &review->table->rows[row], grid_cell(grid, i));
    }
}

void result_list_draw_showcase(ScreenContext *context, const Review *review, Area area) {
    const Results *results = &context->plays->state->results;
    const SeriesTable *table = review->table;
    if (review_in_series(review) && !series_table_is_final(table)) {
        draw_leaders(context, review, area);
        return;
    }
    Medallist medallists[PODIUM_STEPS] = {{0}};
    for (uint32_t i = 0; i < SDL_min(review_in_series(review) ? table->count : results->count, PODIUM_STEPS); i++) {
        medallists[i] =
            review_in_series(review)
                ? (Medallist){table->rows[i].place, &table->rows[i].info.avatar, table->rows[i].info.bot}
                : (Medallist){results->standings[i].place, &results->standings[i].avatar, results->standings[i].bot};
    }
    for (uint32_t i = 0; context->session->ghost.active && i < COUNT_OF(review->duel); i++) {
        medallists[i] = (Medallist){review->duel[i].place, &review->duel[i].info.avatar, false};
    }
    podium_draw(context, area, medallists);
}
