/* The player's own challenges, and who has beaten each. */
#include "client/screens/screen.h"

#include "client/screens/boards/board_request.h"
#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/session/party_words.h"
#include "client/ui/scoring.h"

enum {
    ID_BACK = 1,
    ID_PAGE,
    ID_REQUEST,
    ID_ROWS = ID_REQUEST + 2,
};

typedef struct {
    Session *session;
    const Plays *plays;

    BoardRequest request;
    uint32_t page;
} ListScreen;

static void ask(const BoardRequest *request) {
    play_request_own_challenges(request->session->plays.shown);
}

static void enter(const GameParts *parts, void *state) {
    ListScreen *screen = state;
    screen->session = parts->session;
    screen->plays = parts->plays;
    parts->notice->time_left = 0; /* the news that led here would hide the first row */
    board_request_open(&screen->request, parts->session, parts->browsing, ask);
}

static void hear(const ScreenContext *context, void *state, const PlayEvent *event) {
    board_request_hear(context->notice, &((ListScreen *)state)->request, event);
}

static bool is_answered(const ListScreen *screen) {
    return board_request_is_live(&screen->request) && screen->plays->state->has_own_challenges;
}

static uint32_t count_rows(const ListScreen *screen) {
    return is_answered(screen) ? screen->plays->state->own_challenges.count : 0;
}

static Grid rows_of(const BoardPage *page) {
    return grid_fit(page->body, 480, 64, RUN_ROW_GAP);
}

/* NULL if that cell of the page is empty. */
static const ChallengeSummary *row_in(const ListScreen *screen, Grid rows, uint32_t cell) {
    const uint32_t i = screen->page * rows.count + cell;
    return cell < rows.count && i < count_rows(screen) ? &screen->plays->state->own_challenges.rows[i] : NULL;
}

static void update(const ScreenContext *context, void *state) {
    ListScreen *screen = state;
    const BoardPage page = board_page_fit(context->layout);
    const Grid rows = rows_of(&page);
    control_close(context, ID_BACK, page.back, "Back");
    control_page(context->ui, ID_PAGE, page.pager, count_rows(screen), rows.count, &screen->page);
    const ChallengeSummary *row = NULL;
    for (uint32_t cell = 0; (row = row_in(screen, rows, cell)) != NULL; cell++) {
        const PartyText title = party_kind_words((RaceKind){row->mode, row->rules});
        if (ui_button(context->ui, ID_ROWS + cell, WIDGET_ROW, grid_cell(rows, cell), title.text)) {
            screen->session->goal.challenge = row->run;
            navigator_open(context->navigator, SCREEN_CHALLENGE);
        }
    }
    board_request_update(context, &screen->request, ID_REQUEST, &page,
                         session_knows_server(screen->session) && session_is_hosting(screen->session));
}

static void draw(const ScreenContext *context, void *state) {
    const ListScreen *screen = state;
    const BoardPage page = board_page_fit(context->layout);
    ui_draw_panel(context->canvas, page.panel, "Your challenges");
    if (count_rows(screen) == 0) {
        board_request_draw_absence(context->canvas, &screen->request, page.body, is_answered(screen),
                                   "None yet. After a race, press Challenge, and send the link to a friend.");
    }
}

static void draw_row(Canvas *canvas, Area area, const ChallengeSummary *row) {
    const PartyText title = party_kind_words((RaceKind){row->mode, row->rules});
    char note[160] = "Nobody has tried it yet";
    if (row->beaten_by > 0) {
        text_format(note, sizeof note, "Beaten by %u of %u, lately %s (%s)", (unsigned)row->beaten_by,
                    (unsigned)row->players, row->rival, scoring_format(row->mode, row->rival_record).text);
    } else if (row->players > 0) {
        text_format(note, sizeof note, "Tried by %u, and unbeaten", (unsigned)row->players);
    }
    sprite_draw_art(canvas, picture_mode_icon(row->mode), area_centre(area_cut(&area, SIDE_LEFT, 56, 0)), 0.7F);
    run_row_draw(canvas, area_cut(&area, SIDE_TOP, area.height * 0.6F, 0), COLOUR_INK, title.text, "",
                 scoring_format(row->mode, row->record).text);
    label_draw(canvas, (Point){area.x, area.y + 8},
               (LabelStyle){16, row->beaten_by > 0 ? COLOUR_BAD : COLOUR_MUTED, .max_width = area.width - 12}, note);
}

static void decorate(const ScreenContext *context, void *state) {
    const ListScreen *screen = state;
    const BoardPage page = board_page_fit(context->layout);
    const Grid rows = rows_of(&page);
    const ChallengeSummary *row = NULL;
    for (uint32_t cell = 0; (row = row_in(screen, rows, cell)) != NULL; cell++) {
        draw_row(context->canvas, grid_cell(rows, cell), row);
    }
}

const Screen OWN_CHALLENGES_SCREEN = {.name = "challenges",
                                      .state_size = sizeof(ListScreen),
                                      .enter = enter,
                                      .event = hear,
                                      .update = update,
                                      .draw = draw,
                                      .decorate = decorate};
