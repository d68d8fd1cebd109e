/* The best runs by mode, rules and period. Each row leads to its player's profile, its replay and its ghost. */
#include "client/screens/screen.h"

#include "client/screens/award_pictures.h"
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
    ID_PAGE,
    ID_REQUEST,
    ID_ROWS = ID_REQUEST + 2, /* each takes RUN_USE_COUNT ids, and its name has the first */
};

enum {
    TALL_ROW = 78,
};

typedef struct {
    const Plays *plays;
    Browsing *browsing;

    BoardRequest request;
    uint32_t row_in_sight; /* whatever the size of a page */
    uint32_t page;
    uint32_t season_count; /* as the latest answer had it */
} Leaderboard;

typedef struct {
    BoardPage page; /* whose body is what the choices leave */
    Area course;
    Area period;
    Area scope;
    Grid rows; /* of one column */
    uint32_t columns;
    uint32_t page_size;
    float column_pitch;
} Places;

static Places arrange(const Layout *layout) {
    Places places = {.page = board_page_fit(layout), .columns = layout->upright ? 1 : 2};
    Area *body = &places.page.body;
    Area choices = area_cut(body, SIDE_TOP, CONTROL_SIZE, layout->gap);
    if (layout->upright) {
        places.course = choices;
        choices = area_cut(body, SIDE_TOP, CONTROL_SIZE, layout->gap);
    } else {
        places.course = area_cut(&choices, SIDE_LEFT, (choices.width - layout->gap) / 2, layout->gap);
    }
    places.period = area_column(choices, 0, 2, layout->gap);
    places.scope = area_column(choices, 1, 2, layout->gap);
    const Area column = area_column(*body, 0, places.columns, layout->gap);
    const uint32_t all = BOARD_PAGE_ROWS / places.columns;
    const float gap = layout->compact ? RUN_ROW_GAP : layout->gap;
    const float height = area_row(column, 0, all, gap).height;
    places.rows = grid_fit(column, column.width, SDL_clamp(height, CONTROL_SIZE, TALL_ROW), gap);
    places.rows.count = SDL_min(places.rows.count, all);
    places.page_size = places.rows.count * places.columns;
    places.column_pitch = column.width + layout->gap;
    return places;
}

/* Ranks run down each column in turn. */
static Area row_area(const Places *places, uint32_t index) {
    const uint32_t column = index % places->page_size / places->rows.count;
    Area area = grid_cell(places->rows, index % places->rows.count);
    area.x += (float)column * places->column_pitch;
    return area;
}

static bool is_daily(const BoardQuery *query) {
    return mode_get(query->mode)->daily;
}

static void ask(const BoardRequest *request) {
    BoardQuery query = request->browsing->query;
    query.period = is_daily(&query) ? PERIOD_TODAY : query.period;
    query.days_ago = is_daily(&query) ? query.days_ago : 0;
    play_request_board(request->session->plays.shown, query);
}

static void enter(const GameParts *parts, void *state) {
    Leaderboard *screen = state;
    screen->plays = parts->plays;
    screen->browsing = parts->browsing;
    board_request_open(&screen->request, parts->session, parts->browsing, ask);
}

/* Around me opens at the player's own row, and the others at their head. */
static uint32_t opening_row(const PlayState *play) {
    const Board *board = &play->board;
    for (uint32_t i = 0; i < board->row_count && board->query.scope == SCOPE_AROUND_ME; i++) {
        if (board->rows[i].player == play->player) {
            return i;
        }
    }
    return 0;
}

/* A server that has seasons opens on the current one. A season that was chosen on another server may not be here. */
static bool settle_period(Browsing *browsing, const Board *board) {
    if (board->query.period == PERIOD_SEASON && board->season.number == 0) {
        browsing->query.period = PERIOD_ALL;
    } else if (board->query.period == PERIOD_ALL && board->season_count > 0 && !browsing->chose_period) {
        browsing->query.period = PERIOD_SEASON;
        browsing->query.season = 0;
    } else {
        return false;
    }
    return true;
}

static void hear(const ScreenContext *context, void *state, const PlayEvent *event) {
    Leaderboard *screen = state;
    board_request_hear(context->notice, &screen->request, event);
    if (event->kind == PLAY_EVENT_BOARD) {
        const Board *board = &screen->plays->state->board;
        screen->season_count = board->season_count;
        screen->row_in_sight = opening_row(screen->plays->state);
        board_request_restore_focus(context);
        if (settle_period(screen->browsing, board)) {
            board_request_repeat(&screen->request);
        }
    }
}

/* Left goes back in time. From today, so does any other press. */
static bool choose_day(Ui *ui, Area area, uint32_t *days_ago) {
    static const char *const NEAR_DAYS[] = {"Today", "Yesterday"};
    char text[32];
    text_format(text, sizeof text, "%u days ago", (unsigned)*days_ago);
    uint32_t step = 1;
    if (!ui_choice(ui, ID_PERIOD, area, *days_ago < 2 ? NEAR_DAYS[*days_ago] : text, &step, 3)) {
        return false;
    }
    *days_ago = step == 0 || *days_ago == 0 ? SDL_min(*days_ago + 1, BOARD_MAX_DAYS_AGO) : *days_ago - 1;
    return true;
}

/* After the periods come the seasons, from the current one back to the first. */
static bool choose_period(Ui *ui, Area area, const Leaderboard *screen) {
    static const char *const PERIODS[PERIOD_COUNT] = {"All time", "This week", "Today", "This season"};
    BoardQuery *query = &screen->browsing->query;
    const bool past = query->period == PERIOD_SEASON && query->season != 0;
    const uint32_t seasons = SDL_max(screen->season_count, past ? query->season : 0);
    char text[32];
    text_format(text, sizeof text, "Season %u", (unsigned)query->season);
    uint32_t step = query->period + (past ? seasons - query->season : 0);
    if (!ui_choice(ui, ID_PERIOD, area, past ? text : PERIODS[query->period], &step, PERIOD_SEASON + seasons)) {
        return false;
    }
    screen->browsing->chose_period = true;
    query->period = (Period)SDL_min(step, PERIOD_SEASON);
    query->season = step > PERIOD_SEASON ? seasons - (step - PERIOD_SEASON) : 0;
    return true;
}

static bool update_choices(const ScreenContext *context, const Leaderboard *screen, const Places *places) {
    static const char *const SCOPES[SCOPE_COUNT] = {"Top ten", "Around me", "Friends"};
    BoardQuery *query = &screen->browsing->query;
    RoomSettings settings = {.mode = query->mode, .rules = query->rules};
    uint32_t scope = query->scope;
    const bool course_changed = control_settings(context, ID_MODE, places->course, &settings);
    const bool period_changed = is_daily(query) ? choose_day(context->ui, places->period, &query->days_ago)
                                                : choose_period(context->ui, places->period, screen);
    const bool scope_changed = ui_choice(context->ui, ID_SCOPE, places->scope, SCOPES[scope], &scope, SCOPE_COUNT);
    query->mode = settings.mode;
    query->rules = settings.rules;
    query->scope = (BoardScope)scope;
    return course_changed || period_changed || scope_changed;
}

static bool is_answered(const Leaderboard *screen) {
    return board_request_is_live(&screen->request) && screen->plays->state->has_board;
}

static uint32_t count_rows(const Leaderboard *screen) {
    return is_answered(screen) ? screen->plays->state->board.row_count : 0;
}

static uint32_t page_end(const Leaderboard *screen, const Places *places) {
    return SDL_min(count_rows(screen), (screen->page + 1) * places->page_size);
}

static void update_rows(const ScreenContext *context, Leaderboard *screen, const Places *places) {
    if (context->ui->focus >= ID_ROWS) {
        screen->row_in_sight = (context->ui->focus - ID_ROWS) / RUN_USE_COUNT;
    }
    screen->page = screen->row_in_sight / places->page_size;
    control_page(context->ui, ID_PAGE, places->page.pager, count_rows(screen), places->page_size, &screen->page);
    if (screen->page != screen->row_in_sight / places->page_size) {
        screen->row_in_sight = screen->page * places->page_size;
    }
    for (uint32_t i = screen->page * places->page_size; i < page_end(screen, places); i++) {
        const BoardRow *row = &screen->plays->state->board.rows[i];
        const WidgetId id = ID_ROWS + i * RUN_USE_COUNT;
        const Area area = row_area(places, i);
        if (ui_button(context->ui, id, row->player == screen->plays->state->player ? WIDGET_OWN_ROW : WIDGET_ROW,
                      run_row_card(area, false), row->name)) {
            browsing_open_profile(screen->browsing, context->navigator, row->player, row->name);
            screen->browsing->run = row->run;
        }
        board_request_use_run(&screen->request, row->run, run_row_offer(context->ui, id, area, false));
    }
}

static void update(const ScreenContext *context, void *state) {
    Leaderboard *screen = state;
    const Places places = arrange(context->layout);
    if (update_choices(context, screen, &places)) {
        board_request_repeat(&screen->request);
    }
    update_rows(context, screen, &places);
    control_close(context, ID_BACK, places.page.back, "Back");
    board_request_update(context, &screen->request, ID_REQUEST, &places.page, true);
}

static void draw_note(Canvas *canvas, Area area, const Board *board) {
    char text[96];
    if (board->own_rank > 0) {
        text_format(text, sizeof text, "You are %s of %u, with %s", scoring_ordinal(board->own_rank).text,
                    (unsigned)board->players, scoring_format(board->query.mode, board->own_record).text);
    } else {
        text_format(text, sizeof text, "You are not among this board's %u", (unsigned)board->players);
    }
    ui_draw_paragraph(canvas, area_cut(&area, SIDE_TOP, area.height * 0.55F, 0),
                      (LabelStyle){.size = 22, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, text);
    text_copy(text, sizeof text,
              board->query.scope == SCOPE_FRIENDS ? "You, and those you raced in private rooms"
                                                  : scoring_order(board->query.mode));
    if (board->query.period == PERIOD_SEASON && board->own_rating.races >= PLACEMENT_RACES) {
        text_format(text, sizeof text, "Your %s: %u, %s",
                    board->season.number == board->season_count ? "rating this season" : "final rating",
                    (unsigned)board->own_rating.points, tier_of(board->own_rating).name);
    }
    ui_draw_paragraph(canvas, area, (LabelStyle){.size = 18, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE}, text);
}

/* A season's board goes by its name. */
static const char *title_of(const Leaderboard *screen) {
    static const char *const TITLES[SOURCE_COUNT] = {"Leaderboard", "Your game's leaderboard", "Solo leaderboard"};
    const Board *board = &screen->plays->state->board;
    return is_answered(screen) && board->query.period == PERIOD_SEASON ? board->season.name
                                                                       : TITLES[screen->browsing->source];
}

static void draw(const ScreenContext *context, void *state) {
    static const char *const NOTHING[SCOPE_COUNT] = {
        [SCOPE_TOP] = "Nobody is on this board.",
        [SCOPE_AROUND_ME] = "You have no run on this board.",
        [SCOPE_FRIENDS] = "Neither you nor anyone you have raced in a private room is on this board.",
    };
    const Leaderboard *screen = state;
    const Places places = arrange(context->layout);
    ui_draw_panel(context->canvas, places.page.panel, title_of(screen));
    if (count_rows(screen) == 0) {
        board_request_draw_absence(context->canvas, &screen->request, places.page.body, is_answered(screen),
                                   NOTHING[screen->browsing->query.scope]);
        return;
    }
    for (uint32_t i = page_end(screen, &places); i < (screen->page + 1) * places.page_size; i++) {
        sprite_draw_rounded(context->canvas, row_area(&places, i), 12, colour_faded(COLOUR_PAPER_SHADE, 0.4F));
    }
    draw_note(context->canvas, places.page.note, &screen->plays->state->board);
}

static void draw_row(const ScreenContext *context, const PlayState *play, uint32_t index, Area area) {
    static const Colour MEDALS[] = {COLOUR_GOLD, 0xC9D3E8FFU, 0xE8A86FFFU};
    const BoardRow *row = &play->board.rows[index];
    Canvas *canvas = context->canvas;
    const Area margin = area_cut(&area, SIDE_LEFT, area.height, 0);
    const Point rank = area_centre(margin);
    if (row->rank >= 1 && row->rank <= 3) {
        const Area medal = {rank.x - 13, rank.y - 13, 26, 26};
        sprite_draw_rounded(canvas, area_grown(medal, 2), 15, COLOUR_INK);
        sprite_draw_rounded(canvas, medal, 13, MEDALS[row->rank - 1]);
    }
    label_format(canvas, rank,
                 (LabelStyle){.size = row->rank < 1000 ? 21 : 14, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, "%u",
                 (unsigned)row->rank);
    const AwardText record = head_to_head_text(row->head_to_head);
    const PlayerTag tag = player_tag(row->player);
    const Point end = run_row_draw(canvas, area, COLOUR_INK, row->name, record.text[0] != '\0' ? record.text : tag.text,
                                   scoring_format(play->board.query.mode, row->record).text);
    if (row->player == play->player && !context->layout->compact) {
        ui_draw_tag(canvas, (Point){end.x + 8, end.y + 1}, COLOUR_INK, "YOU");
    }
}

static void decorate(const ScreenContext *context, void *state) {
    const Leaderboard *screen = state;
    const Places places = arrange(context->layout);
    for (uint32_t i = screen->page * places.page_size; i < page_end(screen, &places); i++) {
        draw_row(context, screen->plays->state, i, run_row_card(row_area(&places, i), false));
    }
}

const Screen LEADERBOARD_SCREEN = {.name = "leaderboard",
                                   .state_size = sizeof(Leaderboard),
                                   .enter = enter,
                                   .event = hear,
                                   .update = update,
                                   .draw = draw,
                                   .decorate = decorate};
