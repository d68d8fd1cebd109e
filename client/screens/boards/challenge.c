/* One challenge: whose run it is, what there is to beat, the way to try, and its board. */
#include "client/screens/screen.h"

#include "client/screens/boards/board_request.h"
#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/session/challenges.h"
#include "client/session/party_words.h"
#include "client/ui/scoring.h"
#include "common/sim/mode.h"

enum {
    ID_RACE = 1,
    ID_WATCH,
    ID_SHARE,
    ID_BACK,
    ID_PAGE,
    ID_REQUEST,
};

enum {
    ROW_HEIGHT = 40,
    PLACE_WIDTH = 44,
};

typedef struct {
    Session *session;
    const Plays *plays;
    bool autopilot;

    BoardRequest request;
    bool has_focused;
    uint32_t page;
} ChallengeScreen;

typedef struct {
    BoardPage page;
    Area banner;
    Area race;
    Area watch;
    Grid rows;
} Places;

static Places arrange(const Layout *layout) {
    Places places = {.page = board_page_fit(layout)};
    Area list = places.page.body;
    places.banner = layout->upright ? area_cut(&list, SIDE_TOP, list.height * 0.2F + 150, layout->gap)
                                    : area_cut(&list, SIDE_LEFT, list.width * 0.48F, 2 * layout->gap);
    places.race = area_cut(&places.banner, SIDE_BOTTOM, layout->compact ? 64 : 80, layout->gap);
    places.watch = area_cut(&places.race, SIDE_LEFT, places.race.width * 0.38F, layout->gap);
    places.rows = grid_fit(list, list.width, ROW_HEIGHT, 5);
    return places;
}

static void ask(const BoardRequest *request) {
    play_leave_room(request->session->plays.shown); /* or a game that was restarted would go back to its old seat */
    play_request_challenge(request->session->plays.shown, request->session->goal.challenge);
}

static void enter(const GameParts *parts, void *state) {
    ChallengeScreen *screen = state;
    screen->session = parts->session;
    screen->plays = parts->plays;
    screen->autopilot = parts->options->autopilot;
    if (navigator_below(parts->navigator) == SCREEN_MENU) {
        browsing_reset(parts->browsing, parts->session);
    }
    board_request_open(&screen->request, parts->session, parts->browsing, ask);
}

static void hear(const ScreenContext *context, void *state, const PlayEvent *event) {
    ChallengeScreen *screen = state;
    board_request_hear(context->notice, &screen->request, event);
    if (event->kind == PLAY_EVENT_CHALLENGE) {
        play_request_replay(screen->plays->shown, screen->session->goal.challenge);
    }
}

/* NULL until both the challenge and its ghost have come. */
static const NamedReplay *ghost_of(const ChallengeScreen *screen) {
    const PlayState *play = screen->plays->state;
    const bool answered =
        board_request_is_live(&screen->request) && screen->request.refusal[0] == '\0' && play->has_challenge;
    return answered && play->replay != NULL && play->replay->run == play->challenge.run ? play->replay : NULL;
}

static void offer(const ScreenContext *context, ChallengeScreen *screen, const Places *places,
                  const NamedReplay *ghost) {
    Ui *ui = context->ui;
    Session *session = screen->session;
    const bool starting = session->ghost.active;
    ui->focus = screen->has_focused ? ui->focus : ID_RACE;
    screen->has_focused = true;
    const bool race = ui_icon_button(ui, ID_RACE, WIDGET_PRIMARY, places->race, ART_ICON_GHOST, "Race it");
    const bool watch = ui_icon_button(ui, ID_WATCH, WIDGET_BUTTON, places->watch, ART_ICON_WATCH, "Watch");
    const bool share = ui_icon_button(ui, ID_SHARE, WIDGET_BUTTON, places->page.action, ART_ICON_COPY, "Link");
    control_page(ui, ID_PAGE, places->page.pager, screen->plays->state->challenge.board.row_count, places->rows.count,
                 &screen->page);
    if (starting) {
        return;
    }
    if (watch || session->goal.watch) {
        session->goal.watch = false;
        session_watch(session, ghost);
    } else if (race || screen->autopilot) {
        session_try_challenge(session, ghost);
    } else if (share) {
        navigator_open(context->navigator, SCREEN_SHARE);
    }
}

static void update(const ScreenContext *context, void *state) {
    ChallengeScreen *screen = state;
    const Places places = arrange(context->layout);
    const NamedReplay *ghost = ghost_of(screen);
    if (ghost != NULL) {
        offer(context, screen, &places, ghost);
    }
    if (control_back(context->ui, ID_BACK, places.page.back, "Back")) {
        if (screen->session->ghost.active) {
            play_leave_room(screen->plays->shown);
        }
        navigator_back(context->navigator);
    }
    board_request_update(context, &screen->request, ID_REQUEST, &places.page, false);
}

static void draw_banner(Canvas *canvas, const PlayState *play, Area area) {
    const Challenge *challenge = &play->challenge;
    const Mode *mode = mode_get(challenge->setup.mode);
    const LabelStyle centred = {.size = 21, .colour = COLOUR_INK, .align = ALIGN_CENTRE};
    char text[160];
    sprite_draw_rounded(canvas, area, 20, COLOUR_SKY);
    area = area_grown(area, -10);
    if (area.height > 300) {
        picture_art_within(canvas, picture_mode_icon(mode->id), area_cut(&area, SIDE_TOP, area.height * 0.3F, 0), 2);
    }
    const float height = area.height;
    text_format(text, sizeof text, "Can you beat %s %s?", challenge->name, player_tag(challenge->player).text);
    ui_draw_paragraph(canvas, area_cut(&area, SIDE_TOP, height * 0.26F, 0), centred,
                      challenge->player == play->player ? "Your own run" : text);
    ui_draw_paragraph(canvas, area_cut(&area, SIDE_TOP, height * 0.32F, 0),
                      (LabelStyle){.size = 44, .colour = COLOUR_INK, .align = ALIGN_CENTRE},
                      scoring_format(mode->id, challenge->record).text);
    ui_draw_paragraph(canvas, area_cut(&area, SIDE_TOP, height * 0.17F, 0), centred,
                      party_kind_words((RaceKind){mode->id, challenge->setup.rules}).text);
    ui_draw_paragraph(canvas, area, (LabelStyle){.size = 16, .colour = COLOUR_INK, .align = ALIGN_CENTRE},
                      mode->lesson);
}

/* A trophy marks those who have beaten it. */
static void draw_row(Canvas *canvas, const PlayState *play, const BoardRow *row, Area area) {
    const Challenge *challenge = &play->challenge;
    const LabelStyle figure = {.size = 21, .colour = COLOUR_INK, .align = ALIGN_RIGHT};
    const ScoreText score = scoring_format(challenge->setup.mode, row->record);
    const Point right = {area_right(area) - 14, area_centre(area).y};
    const float trophy = right.x - label_width(canvas, score.text, figure.size) - 20;
    sprite_draw_rounded(canvas, area, 13, row->player == play->player ? COLOUR_OWN_ROW : COLOUR_PAPER_SHADE);
    label_format(canvas, (Point){area.x + PLACE_WIDTH / 2.0F, right.y},
                 (LabelStyle){.size = 21, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, "%u", (unsigned)row->rank);
    picture_name(canvas, (Point){area.x + PLACE_WIDTH, right.y}, row->name, row->player,
                 trophy - 16 - area.x - PLACE_WIDTH);
    if (row->record > challenge->record) {
        sprite_draw_art(canvas, ART_ICON_TROPHY, (Point){trophy, right.y}, 0.5F);
    }
    label_draw(canvas, right, figure, score.text);
}

static void draw_board(Canvas *canvas, const PlayState *play, const Places *places, uint32_t page) {
    const Board *board = &play->challenge.board;
    for (uint32_t cell = 0; cell < places->rows.count; cell++) {
        const uint32_t i = page * places->rows.count + cell;
        if (i < board->row_count) {
            draw_row(canvas, play, &board->rows[i], grid_cell(places->rows, cell));
        } else {
            sprite_draw_rounded(canvas, grid_cell(places->rows, cell), 13, colour_faded(COLOUR_PAPER_SHADE, 0.4F));
        }
    }
    char note[96] = "Nobody has tried it yet. Fly as often as you like.";
    if (board->own_rank > 0) {
        text_format(note, sizeof note, "Your best try is %s: %s of %u.",
                    scoring_format(play->challenge.setup.mode, board->own_record).text,
                    scoring_ordinal(board->own_rank).text, (unsigned)board->players);
    } else if (board->players > 0) {
        text_format(note, sizeof note, "%u %s tried it. Fly as often as you like.", (unsigned)board->players,
                    board->players == 1 ? "player has" : "players have");
    }
    ui_draw_paragraph(canvas, places->page.note,
                      (LabelStyle){.size = 18, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE}, note);
}

static void draw(const ScreenContext *context, void *state) {
    const ChallengeScreen *screen = state;
    const Places places = arrange(context->layout);
    ui_draw_panel(context->canvas, places.page.panel, "Challenge");
    if (ghost_of(screen) != NULL) {
        draw_banner(context->canvas, screen->plays->state, places.banner);
        draw_board(context->canvas, screen->plays->state, &places, screen->page);
    } else {
        board_request_draw_absence(context->canvas, &screen->request, places.page.body, false, screen->request.refusal);
    }
}

const Screen CHALLENGE_SCREEN = {.name = "challenge",
                                 .state_size = sizeof(ChallengeScreen),
                                 .enter = enter,
                                 .event = hear,
                                 .update = update,
                                 .draw = draw};
