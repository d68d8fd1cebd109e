/* The best runs, on the server or in solo play, by mode, rules and period. */
#include "client/scenes/scene.h"

#include "common/sim/mode.h"

enum {
    ID_SOURCE = 1,
    ID_MODE,
    ID_RULES,
    ID_PERIOD,
    ID_SCOPE,
    ID_BACK,
    ID_MEND,
    LEFT = 124,
    WIDTH = 1032,
};

typedef struct {
    RoomSettings settings;
    Period period;
    BoardScope scope;
    bool solo;
    bool asked;
    bool may_go_solo; /* until the player chooses a source */
    char refusal[WIRE_TEXT_CAPACITY];
} Boards;

static Period period_shown(const Boards *boards) {
    return mode_get(boards->settings.mode)->daily ? PERIOD_TODAY : boards->period;
}

static void request(Game *game, Boards *boards) {
    if (!boards->solo) {
        game_show_online(game);
    }
    boards->refusal[0] = '\0';
    boards->asked = !boards->solo || game_show_solo(game);
    if (boards->asked) {
        play_request_board(game->play, (BoardQuery){.mode = boards->settings.mode,
                                                    .rules = boards->settings.rules,
                                                    .period = period_shown(boards),
                                                    .scope = boards->scope});
    }
}

static void enter(Game *game, void *state) {
    Boards *boards = state;
    *boards = (Boards){.settings = game->def.settings, .solo = !game_knows_server(game), .may_go_solo = true};
    request(game, boards);
}

static void hear(Game *game, void *state, const PlayEvent *event) {
    (void)game;
    Boards *boards = state;
    if (event->kind == PLAY_EVENT_REFUSED) {
        text_copy(boards->refusal, sizeof boards->refusal, event->text);
    }
}

static bool update_choices(Game *game, Boards *boards) {
    static const char *const PERIODS[PERIOD_COUNT] = {"All time", "This week", "Today"};
    static const char *const SCOPES[SCOPE_COUNT] = {"Top ten", "Near me", "Friends"};
    uint32_t period = boards->period;
    uint32_t scope = boards->scope;
    bool changed = game_choose_settings(game, ID_MODE, (Area){LEFT, 104, 249, 54}, &boards->settings);
    game->ui.disabled = mode_get(boards->settings.mode)->daily;
    changed = ui_choice(&game->ui, ID_PERIOD, (Area){LEFT + 522, 104, 249, 54}, PERIODS[period_shown(boards)], &period,
                        PERIOD_COUNT) ||
              changed;
    game->ui.disabled = false;
    changed =
        ui_choice(&game->ui, ID_SCOPE, (Area){LEFT + 783, 104, 249, 54}, SCOPES[scope], &scope, SCOPE_COUNT) || changed;
    boards->period = (Period)period;
    boards->scope = (BoardScope)scope;
    if (game_knows_server(game) &&
        ui_icon_button(&game->ui, ID_SOURCE, WIDGET_BUTTON, (Area){LEFT + 772, 582, 260, 60},
                       boards->solo ? ART_ICON_SERVER : ART_ICON_SOLO, boards->solo ? "Show online" : "Show solo")) {
        boards->solo = !boards->solo;
        boards->may_go_solo = false;
        changed = true;
    }
    return changed;
}

static void update(Game *game, void *state) {
    Boards *boards = state;
    if (update_choices(game, boards)) {
        request(game, boards);
    }
    const PlayStatus status = boards->solo ? PLAY_ONLINE : game->state->status;
    const bool silent =
        status == PLAY_FAILED || (status != PLAY_ONLINE && game->now - game->online_since > SERVER_PATIENCE);
    const bool stuck = status == PLAY_FAILED || boards->refusal[0] != '\0';
    if (game_back(game, ID_BACK, (Area){LEFT, 582, 200, 60}, "Back")) {
        game->next = &MENU_SCENE;
    } else if (status == PLAY_KEY_CHANGED) {
        game->next = &CONNECT_SCENE;
    } else if (silent && boards->may_go_solo) {
        game_notify(game, "The server did not answer, so these are your solo runs.");
        boards->solo = true;
        request(game, boards);
    } else if (stuck && ui_button(&game->ui, ID_MEND, WIDGET_PRIMARY, (Area){510, 480, 260, 64}, "Try again")) {
        request(game, boards);
    }
}

static void draw_row(Game *game, const BoardRow *row, Area area) {
    static const Colour MEDALS[] = {COLOUR_GOLD, 0xC9D3E8FFU, 0xE8A86FFFU};
    Canvas *canvas = game->canvas;
    const bool own = row->player == game->state->player;
    const Point rank = {area.x + 44, area_centre(area).y};
    sprite_draw_rounded(canvas, area, 12, own ? COLOUR_OWN_ROW : COLOUR_PAPER_SHADE);
    if (row->rank >= 1 && row->rank <= 3) {
        const Area medal = {rank.x - 14, rank.y - 14, 28, 28};
        sprite_draw_rounded(canvas, area_grown(medal, 2), 16, COLOUR_INK);
        sprite_draw_rounded(canvas, medal, 14, MEDALS[row->rank - 1]);
    }
    label_format(canvas, rank, (LabelStyle){.size = 21, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, "%u",
                 (unsigned)row->rank);
    label_draw(canvas, (Point){area.x + 100, rank.y}, (LabelStyle){.size = 22, .colour = COLOUR_INK, .max_width = 640},
               row->name);
    if (own) {
        ui_draw_tag(canvas, (Point){area.x + area.width - 220, rank.y}, COLOUR_INK, "YOU");
    }
    label_draw(canvas, (Point){area.x + area.width - 20, rank.y},
               (LabelStyle){.size = 22, .colour = COLOUR_INK, .align = ALIGN_RIGHT}, record_format(row->record).text);
}

static void draw_no_rows(Game *game, const Boards *boards) {
    const char *text = boards->asked ? boards->refusal : "Solo runs cannot be read.";
    text = text[0] == '\0' ? game->state->problem : text;
    const bool trouble = text[0] != '\0';
    if (!trouble) {
        text = game->state->has_board ? "No runs yet. Be the first!" : "Asking the server…";
    }
    sprite_draw_art(game->canvas, trouble ? ART_ICON_WARNING : ART_ICON_TROPHY, (Point){STAGE_MIDDLE, 290}, 2.4F);
    label_draw_wrapped(game->canvas, (Point){STAGE_MIDDLE, 390},
                       (LabelStyle){22, COLOUR_MUTED, ALIGN_CENTRE, 900, COLOUR_NONE}, text);
}

static void draw(Game *game, void *state) {
    const Boards *boards = state;
    game_draw_backdrop(game);
    ui_draw_panel(game->canvas, (Area){90, 52, 1100, 616}, boards->solo ? "Solo leaderboard" : "Leaderboard");
    if (!boards->asked || !game->state->has_board || game->state->board.row_count == 0) {
        draw_no_rows(game, boards);
        return;
    }
    const Board *board = &game->state->board;
    for (uint32_t i = 0; i < BOARD_PAGE_ROWS; i++) {
        const Area area = {LEFT, 174 + (float)i * 40, WIDTH, 36};
        if (i < board->row_count) {
            draw_row(game, &board->rows[i], area);
        } else {
            sprite_draw_rounded(game->canvas, area, 12, colour_faded(COLOUR_PAPER_SHADE, 0.4F));
        }
    }
    if (board->own_rank > 0) {
        label_format(game->canvas, (Point){610, 610},
                     (LabelStyle){.size = 22, .colour = COLOUR_INK, .align = ALIGN_CENTRE},
                     "You are #%u of %u, with %s", (unsigned)board->own_rank, (unsigned)board->players,
                     record_format(board->own_record).text);
    }
}

const Scene LEADERBOARD_SCENE = {
    .name = "leaderboard", .state_size = sizeof(Boards), .enter = enter, .event = hear, .update = update, .draw = draw};
