/* A race's places, the table of its series, the server's receipt, and the way to the next race. */
#include "client/screens/screen.h"

#include "client/screens/controls.h"
#include "client/screens/emotes.h"
#include "client/screens/pictures.h"
#include "client/screens/room/own_run.h"
#include "client/screens/room/podium.h"
#include "client/ui/scoring.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"

enum {
    ID_AGAIN = 1,
    ID_LEAVE,
    ID_PRACTISE,
    ID_WATCH,
    ID_TABLE,
    ID_PAGE,
    ID_EMOTES,
};

enum {
    ROW_HEIGHT = 40,
    ROW_GAP = 5,
    PLACE_WIDTH = 40,
    PAGER_WIDTH = 150,
};

typedef struct {
    Area panel;
    Area showcase;
    Area figures;
    Area fate;
    Area heading; /* of the list */
    Area pager;
    Grid rows;
    Area emotes;
    Area buttons; /* all but `again` */
    Area again;
} Places;

typedef struct {
    Places places;
    bool armed;
    uint32_t page;
    uint32_t page_size; /* when it changes, or is 0, the list turns to the player's own page */

    uint32_t own_row;
    Standing own;
    const SeriesTable *table;
    uint32_t own_table_row;
    bool table_shown;

    SeriesRow duel[2]; /* the player and a ghost, the better first */
    Record duel_records[2];

    char title[48];
    bool won;
} Review;

static bool in_series(const Review *review) {
    return review->table->flown > 0;
}

/* The player's place out of `count`, in a race or in a series. */
static void announce_place(Review *review, uint32_t place, bool shared, uint32_t count, const char *what) {
    review->won = place == 1 && !shared && count > 1;
    if (place == 0 || count == 1) {
        text_copy(review->title, sizeof review->title, "Results");
    } else if (place == 1) {
        text_format(review->title, sizeof review->title, "%s%s!", shared ? "A tie for first" : "You won",
                    shared ? "" : what);
    } else {
        text_format(review->title, sizeof review->title, "%s of %u%s%s", scoring_ordinal(place).text, (unsigned)count,
                    what[0] == '\0' ? "" : " in", what);
    }
}

static void make_title(Review *review, const Results *results) {
    const SeriesTable *table = review->table;
    if (series_table_is_final(table)) {
        const bool tied = table->count > 1 && table->rows[1].place == 1;
        announce_place(review, table->rows[review->own_table_row].place, tied, table->count, " the series");
        return;
    }
    announce_place(review, review->own.place, results->count > 1 && results->standings[1].place == 1, results->count,
                   "");
    if (in_series(review)) {
        text_append(review->title, sizeof review->title, " · Round %u of %u", (unsigned)table->flown,
                    (unsigned)table->rounds);
    }
}

static Record standing_record(const Standing *standing) {
    return record_of(standing->score, standing->hundredths);
}

/* The server knows nothing of the ghost, and calls a lone bird the winner. */
static void judge_duel(const ScreenContext *context, Review *review) {
    const NamedReplay *ghost = &context->session->ghost.replay;
    const Record own = standing_record(&review->own);
    const Record rival = record_of(ghost->replay.score, ghost->replay.hundredths);
    const uint32_t own_row = rival > own ? 1 : 0;
    SeriesRow *ghost_row = &review->duel[1 - own_row];
    review->duel[own_row] =
        (SeriesRow){own_row + 1, review->own.seat, {.player = review->own.player, .avatar = review->own.avatar}};
    *ghost_row = (SeriesRow){.place = own > rival ? 2 : 1, .info = {.player = ghost->player}};
    ghost_row->info.avatar.look.colour = (uint8_t)(ghost->player % BIRD_COLOURS);
    text_copy(ghost_row->info.avatar.name, sizeof ghost_row->info.avatar.name, ghost->name);
    review->duel_records[own_row] = own;
    review->duel_records[1 - own_row] = rival;
    review->own_row = own_row;
    review->won = own > rival;
    const char *otherwise = own == rival ? "Level with the ghost" : "The ghost wins";
    text_copy(review->title, sizeof review->title, review->won ? "You beat the ghost!" : otherwise);
}

static void show_list(Review *review, bool table) {
    review->table_shown = table;
    review->page_size = 0;
}

static void enter(ScreenContext *context, void *state) {
    Review *review = state;
    const PlayState *play = context->plays->state;
    for (uint32_t i = 0; i < play->results.count; i++) {
        if (play->results.standings[i].player == play->player) {
            review->own = play->results.standings[i];
            review->own_row = i;
        }
    }

    review->table = &context->room->series;
    for (uint32_t i = 0; i < review->table->count; i++) {
        review->own_table_row = review->table->rows[i].seat == play->room.own_seat ? i : review->own_table_row;
    }
    make_title(review, &play->results);
    if (context->session->ghost.active) {
        judge_duel(context, review);
    }
    show_list(review, series_table_is_final(review->table));
}

static const char *again_text(const ScreenContext *context, const Review *review) {
    if (in_series(review)) {
        return series_table_is_final(review->table) ? "New series" : "Next round";
    }
    return context->plays->state->room.is_public || plays_is_solo(context->plays) ? "Race again" : "Rematch";
}

/* Someone flew, and all their input has come. */
static bool can_be_watched(const ScreenContext *context) {
    const Results *results = &context->plays->state->results;
    for (uint32_t i = 0; i < results->count; i++) {
        if (!play_race_replay(context->plays->shown, &results->standings[i], NULL)) {
            return false;
        }
    }
    return results->count > 0 && results->standings[0].place > 0;
}

static uint32_t count_rows(const ScreenContext *context, const Review *review) {
    return review->table_shown ? review->table->count : context->plays->state->results.count;
}

/* The heading grows to hold a pager, if the rows do not fit without one. */
static void arrange_list(Places *places, Area list, uint32_t rows) {
    Area rest = list;
    places->heading = area_cut(&rest, SIDE_TOP, 28, 0);
    places->rows = grid_fit(rest, rest.width, ROW_HEIGHT, ROW_GAP);
    if (rows > places->rows.count) {
        places->heading = area_cut(&list, SIDE_TOP, CONTROL_SIZE, ROW_GAP + 2);
        places->pager = area_cut(&places->heading, SIDE_RIGHT, PAGER_WIDTH, 0);
        places->rows = grid_fit(list, list.width, ROW_HEIGHT, ROW_GAP);
    }
}

static Places arrange(const ScreenContext *context, const Review *review) {
    const Layout *layout = context->layout;
    const float gap = layout->gap;
    Page page = page_fit(layout, layout->upright ? 520 : 1032, layout->upright ? 860 : 470);
    Places places = {.panel = page.panel, .again = page.footer, .buttons = page.footer};
    if (layout->upright) {
        places.buttons = area_cut(&page.body, SIDE_BOTTOM, CONTROL_SIZE, gap);
        places.showcase = area_cut(&page.body, SIDE_TOP, page.body.height * 0.32F + 100, 0);
    } else {
        places.again = area_cut(&places.buttons, SIDE_RIGHT, 250, gap);
        places.buttons.width = SDL_min(places.buttons.width, 560);
        places.showcase = area_cut(&page.body, SIDE_LEFT, page.body.width * 0.42F, 2 * gap);
    }
    places.fate = area_cut(&places.showcase, SIDE_BOTTOM, layout->compact ? 60 : 84, 2);
    places.figures = area_cut(&places.showcase, SIDE_BOTTOM, layout->compact ? 62 : 80, gap);
    if (!plays_is_solo(context->plays)) {
        places.emotes = area_cut(&page.body, SIDE_BOTTOM, CONTROL_SIZE, gap);
    }
    arrange_list(&places, page.body, count_rows(context, review));
    return places;
}

static void update_list(ScreenContext *context, Review *review) {
    const uint32_t page_size = review->places.rows.count;
    if (review->page_size != page_size) {
        review->page = (review->table_shown ? review->own_table_row : review->own_row) / page_size;
        review->page_size = page_size;
    }
    control_page(context, ID_PAGE, review->places.pager, count_rows(context, review), page_size, &review->page);
}

static void update(ScreenContext *context, void *state) {
    Review *review = state;
    Ui *ui = context->ui;
    review->places = arrange(context, review);
    const Places *places = &review->places;
    const float gap = context->layout->gap;
    const Area second = area_column(places->buttons, 1, 3, gap);
    const bool lingered = context->age > SECONDS(3);
    if (context->options->races > 0 && context->session->runs.races_finished >= context->options->races) {
        context->quit = lingered;
        return;
    }
    control_guard_from_flaps(context, &review->armed);
    const bool again =
        ui_icon_button(ui, ID_AGAIN, WIDGET_PRIMARY, places->again, ART_ICON_AGAIN, again_text(context, review));
    const bool leave = control_back(context, ID_LEAVE, area_column(places->buttons, 0, 3, gap), "Leave");
    const bool practise =
        !in_series(review) && ui_icon_button(ui, ID_PRACTISE, WIDGET_BUTTON, second, ART_ICON_PRACTICE, "Practise");
    if (in_series(review) &&
        ui_button(ui, ID_TABLE, WIDGET_BUTTON, second, review->table_shown ? "This round" : "Whole table")) {
        show_list(review, !review->table_shown);
    }
    if (can_be_watched(context) &&
        ui_icon_button(ui, ID_WATCH, WIDGET_BUTTON, area_column(places->buttons, 2, 3, gap), ART_ICON_WATCH, "Watch")) {
        navigator_open(context->navigator, SCREEN_WATCH_RACE);
    }
    update_list(context, review);
    if (!plays_is_solo(context->plays)) {
        emotes_offer(context, ID_EMOTES, places->emotes);
    }
    if (again || (context->options->autopilot && lingered)) {
        session_race_again(context->session);
    } else if (leave) {
        session_leave_room(context->session);
    } else if (practise) {
        session_practise(context->session);
    }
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
    const float points_width = in_series(review) ? 52 : 0;
    const Point right = {area.x + area.width - 16 - points_width, area_centre(area).y};
    const ScoreText score = scoring_format(context->plays->state->results.setup.mode, standing_record(standing));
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
    if (in_series(review)) {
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
static void draw_heading(ScreenContext *context, const Review *review) {
    Area area = review->places.heading;
    area_cut(&area, SIDE_LEFT, 8, 0);
    if (plays_is_solo(context->plays) || !picture_countdown(context, area, ALIGN_LEFT)) {
        ui_draw_paragraph(context->canvas, area, (LabelStyle){.size = 18, .colour = COLOUR_MUTED},
                          review->table_shown ? "The series, by points"
                                              : scoring_order(context->plays->state->results.setup.mode));
    }
}

static void draw_list(ScreenContext *context, const Review *review) {
    const Results *results = &context->plays->state->results;
    draw_heading(context, review);
    for (uint32_t row = 0; row < review->places.rows.count; row++) {
        const uint32_t i = review->page * review->places.rows.count + row;
        const Area area = grid_cell(review->places.rows, row);
        if (context->session->ghost.active && i < COUNT_OF(review->duel)) {
            draw_duellist(context, review, i, area);
        } else if (i >= count_rows(context, review)) {
            sprite_draw_rounded(context->canvas, area, 13, colour_faded(COLOUR_PAPER_SHADE, 0.4F));
        } else if (review->table_shown) {
            draw_table_row(context, &review->table->rows[i], area);
        } else {
            draw_standing(context, review, &results->standings[i], area);
        }
    }
}

/* From further down, the player takes the last row. */
static void draw_leaders(ScreenContext *context, const Review *review) {
    Area area = review->places.showcase;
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

static void draw_showcase(ScreenContext *context, const Review *review) {
    const Results *results = &context->plays->state->results;
    const SeriesTable *table = review->table;
    if (in_series(review) && !series_table_is_final(table)) {
        draw_leaders(context, review);
        return;
    }
    Medallist medallists[PODIUM_STEPS] = {{0}};
    for (uint32_t i = 0; i < SDL_min(in_series(review) ? table->count : results->count, PODIUM_STEPS); i++) {
        medallists[i] =
            in_series(review)
                ? (Medallist){table->rows[i].place, &table->rows[i].info.avatar, table->rows[i].info.bot}
                : (Medallist){results->standings[i].place, &results->standings[i].avatar, results->standings[i].bot};
    }
    for (uint32_t i = 0; context->session->ghost.active && i < COUNT_OF(review->duel); i++) {
        medallists[i] = (Medallist){review->duel[i].place, &review->duel[i].info.avatar, false};
    }
    podium_draw(context, review->places.showcase, medallists);
}

static void draw(ScreenContext *context, void *state) {
    const Review *review = state;
    picture_backdrop(context);
    ui_draw_panel(context->canvas, review->places.panel, review->title);
    draw_showcase(context, review);
    own_run_draw(context, &review->own, review->places.figures, review->places.fate);
    draw_list(context, review);
}

static void decorate(ScreenContext *context, void *state) {
    const Review *review = state;
    if (review->won || own_run_is_new_best(context, &review->own)) {
        podium_draw_confetti(context);
    }
}

const Screen RESULTS_SCREEN = {.name = "results",
                               .state_size = sizeof(Review),
                               .enter = enter,
                               .update = update,
                               .draw = draw,
                               .decorate = decorate};
