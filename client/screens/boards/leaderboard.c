/* The best runs by mode, rules and period. Each row leads to its player's profile, its replay and its ghost. */
#include "client/screens/boards/board_request.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/ui/scoring.h"
#include "common/sim/mode.h"

enum {
    ID_MODE = 1,
    ID_RULES,
    ID_PERIOD,
    ID_SCOPE,
    ID_BACK,
    ID_REQUEST,
    ID_ROWS = ID_REQUEST + 2,
    IDS_PER_ROW = 1 + RUN_BUTTONS,
};

enum {
    LEFT = 124,
    ROW_WIDTH = 790,
    BUTTONS_WIDTH = 236,
};

static bool is_daily(const BoardQuery *query) {
    return mode_get(query->mode)->daily;
}

static void ask(ScreenContext *context) {
    BoardQuery query = context->browsing->query;
    query.period = is_daily(&query) ? PERIOD_TODAY : query.period;
    query.days_ago = is_daily(&query) ? query.days_ago : 0;
    play_request_board(context->plays->shown, query);
}

static void enter(ScreenContext *context, void *state) {
    BoardRequest *request = state;
    request->ask = ask;
    board_request_ask(context, request);
}

static void hear(ScreenContext *context, void *state, const PlayEvent *event) {
    board_request_hear(context, state, event);
    if (event->kind == PLAY_EVENT_BOARD) {
        board_request_restore_focus(context);
    }
}

static Area choice_area(uint32_t column) {
    return (Area){LEFT + (float)column * 261, 104, 249, 54};
}

/* Left goes back in time. From today, so does any other press. */
static bool choose_day(ScreenContext *context, uint32_t *days_ago) {
    static const char *const NEAR_DAYS[] = {"Today", "Yesterday"};
    char text[32];
    text_format(text, sizeof text, "%u days ago", (unsigned)*days_ago);
    uint32_t step = 1;
    if (!ui_choice(context->ui, ID_PERIOD, choice_area(2), *days_ago < 2 ? NEAR_DAYS[*days_ago] : text, &step, 3)) {
        return false;
    }
    *days_ago = step == 0 || *days_ago == 0 ? SDL_min(*days_ago + 1, BOARD_MAX_DAYS_AGO) : *days_ago - 1;
    return true;
}

static bool update_choices(ScreenContext *context, BoardQuery *query) {
    static const char *const PERIODS[PERIOD_COUNT] = {"All time", "This week", "Today"};
    static const char *const SCOPES[SCOPE_COUNT] = {"Top ten", "Around me", "Friends"};
    RoomSettings settings = {.mode = query->mode, .rules = query->rules};
    uint32_t period = query->period;
    uint32_t scope = query->scope;
    const bool course_changed = control_settings(context, ID_MODE, choice_area(0), &settings);
    const bool period_changed =
        is_daily(query) ? choose_day(context, &query->days_ago)
                        : ui_choice(context->ui, ID_PERIOD, choice_area(2), PERIODS[period], &period, PERIOD_COUNT);
    const bool scope_changed = ui_choice(context->ui, ID_SCOPE, choice_area(3), SCOPES[scope], &scope, SCOPE_COUNT);
    *query = (BoardQuery){settings.mode, settings.rules, (Period)period, (BoardScope)scope, query->days_ago};
    return course_changed || period_changed || scope_changed;
}

static bool is_answered(const ScreenContext *context, const BoardRequest *request) {
    return request->asked && context->plays->state->has_board && context->plays->state->status != PLAY_FAILED;
}

static uint32_t count_rows(const ScreenContext *context, const BoardRequest *request) {
    return is_answered(context, request) ? context->plays->state->board.row_count : 0;
}

static Area row_area(uint32_t row) {
    return (Area){LEFT, 174 + (float)row * 40, ROW_WIDTH, 35};
}

static void update_rows(ScreenContext *context, BoardRequest *request) {
    for (uint32_t i = 0; i < count_rows(context, request); i++) {
        const BoardRow *row = &context->plays->state->board.rows[i];
        const WidgetId id = ID_ROWS + i * IDS_PER_ROW;
        const Area area = row_area(i);
        if (ui_button(context->ui, id, row->player == context->plays->state->player ? WIDGET_OWN_ROW : WIDGET_ROW, area,
                      row->name)) {
            browsing_open_profile(context->browsing, context->navigator, row->player, row->name);
        }
        const Area buttons = {LEFT + ROW_WIDTH + 6, area.y, BUTTONS_WIDTH, area.height};
        board_request_use_run(context, request, row->run, run_list_offer(context, id + 1, buttons));
    }
}

static void update(ScreenContext *context, void *state) {
    BoardRequest *request = state;
    if (update_choices(context, &context->browsing->query)) {
        board_request_ask(context, request);
    }
    update_rows(context, request);
    if (control_back(context, ID_BACK, (Area){LEFT, 582, 200, 60}, "Back")) {
        navigator_back(context->navigator);
    }
    board_request_update(context, request, ID_REQUEST, true);
}

static void draw_foot(ScreenContext *context, const Board *board) {
    const LabelStyle large = {.size = 22, .colour = COLOUR_INK, .align = ALIGN_CENTRE};
    const Point at = {615, 598};
    if (board->own_rank > 0) {
        label_format(context->canvas, at, large, "You are %s of %u, with %s", scoring_ordinal(board->own_rank).text,
                     (unsigned)board->players, scoring_format(board->query.mode, board->own_record).text);
    } else {
        label_format(context->canvas, at, large, "You are not among this board's %u", (unsigned)board->players);
    }
    label_draw(context->canvas, (Point){at.x, 626},
               (LabelStyle){.size = 18, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE},
               board->query.scope == SCOPE_FRIENDS ? "You, and the people you have raced in private rooms"
                                                   : scoring_order(board->query.mode));
}

static void draw(ScreenContext *context, void *state) {
    static const char *const TITLES[SOURCE_COUNT] = {"Leaderboard", "Your game's leaderboard", "Solo leaderboard"};
    static const char *const NOTHING[SCOPE_COUNT] = {
        [SCOPE_TOP] = "Nobody is on this board.",
        [SCOPE_AROUND_ME] = "You have no run on this board.",
        [SCOPE_FRIENDS] = "Neither you nor anyone you have raced in a private room is on this board.",
    };
    const BoardRequest *request = state;
    picture_backdrop(context);
    ui_draw_panel(context->canvas, (Area){90, 52, 1100, 616}, TITLES[context->browsing->source]);
    if (count_rows(context, request) == 0) {
        board_request_draw_absence(context, request, is_answered(context, request),
                                   NOTHING[context->browsing->query.scope]);
        return;
    }
    for (uint32_t i = count_rows(context, request); i < BOARD_PAGE_ROWS; i++) {
        sprite_draw_rounded(context->canvas, row_area(i), 12, colour_faded(COLOUR_PAPER_SHADE, 0.4F));
    }
    draw_foot(context, &context->plays->state->board);
}

static void draw_row(ScreenContext *context, const BoardRow *row, Area area) {
    static const Colour MEDALS[] = {COLOUR_GOLD, 0xC9D3E8FFU, 0xE8A86FFFU};
    Canvas *canvas = context->canvas;
    const Point rank = {area.x + 48, area_centre(area).y};
    if (row->rank >= 1 && row->rank <= 3) {
        const Area medal = {rank.x - 13, rank.y - 13, 26, 26};
        sprite_draw_rounded(canvas, area_grown(medal, 2), 15, COLOUR_INK);
        sprite_draw_rounded(canvas, medal, 13, MEDALS[row->rank - 1]);
    }
    label_format(canvas, rank, (LabelStyle){.size = 21, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, "%u",
                 (unsigned)row->rank);
    const float end = picture_name(context, (Point){area.x + 100, rank.y}, row->name, row->player, 480);
    if (row->player == context->plays->state->player) {
        ui_draw_tag(canvas, (Point){end, rank.y}, COLOUR_INK, "YOU");
    }
    label_draw(canvas, (Point){area.x + area.width - 18, rank.y},
               (LabelStyle){.size = 22, .colour = COLOUR_INK, .align = ALIGN_RIGHT},
               scoring_format(context->plays->state->board.query.mode, row->record).text);
}

static void decorate(ScreenContext *context, void *state) {
    for (uint32_t i = 0; i < count_rows(context, state); i++) {
        draw_row(context, &context->plays->state->board.rows[i], row_area(i));
    }
}

const Screen LEADERBOARD_SCREEN = {.name = "leaderboard",
                                   .state_size = sizeof(BoardRequest),
                                   .enter = enter,
                                   .event = hear,
                                   .update = update,
                                   .draw = draw,
                                   .decorate = decorate};
