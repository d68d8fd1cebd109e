/* The server's best runs, by mode, rules and period. */
#include "client/scenes/scene.h"

enum {
    ID_MODE = 1,
    ID_RULES,
    ID_PERIOD,
    ID_BACK
};

static void request(Game *game, void *state) {
    const Period *period = state;
    play_request_board(game->play, (BoardQuery){game->def.settings.mode, game->def.settings.rules, *period, SCOPE_TOP});
}

static void update(Game *game, void *state) {
    static const char *const PERIODS[PERIOD_COUNT] = {"All time", "This week", "Today"};
    Period *period = state;
    uint32_t chosen = *period;
    const bool changed = game_choose_settings(game, ID_MODE, (Area){294, 104, 220, 54}, &game->def.settings);
    if (ui_choice(&game->ui, ID_PERIOD, (Area){766, 104, 220, 54}, PERIODS[chosen], &chosen, PERIOD_COUNT) || changed) {
        *period = (Period)chosen;
        request(game, state);
    }
    if (game_back(game, ID_BACK, (Area){294, 578, 220, 58}, "Back")) {
        game->next = &MENU_SCENE;
    }
}

static void draw(Game *game, void *state) {
    (void)state;
    const Board *board = &game->state->board;
    const LabelStyle right = {.size = 22, .colour = COLOUR_INK, .align = ALIGN_RIGHT};
    game_draw_backdrop(game);
    ui_draw_panel(game->canvas, (Area){260, 52, 760, 614}, "Leaderboard");
    if (!game->state->has_board || board->row_count == 0) {
        label_draw(game->canvas, (Point){STAGE_MIDDLE, 360},
                   (LabelStyle){.size = 24, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE},
                   game->state->has_board ? "No runs yet. Be the first!" : "Asking the server…");
        return;
    }
    for (uint32_t i = 0; i < board->row_count; i++) {
        const BoardRow *row = &board->rows[i];
        const float y = 192 + (float)i * 39;
        sprite_draw_rounded(game->canvas, (Area){294, y - 17, 692, 35}, 10,
                            row->player == game->state->player ? COLOUR_OWN_ROW : COLOUR_PAPER_SHADE);
        label_format(game->canvas, (Point){346, y}, right, "%u", (unsigned)row->rank);
        label_draw(game->canvas, (Point){372, y}, (LabelStyle){.size = 22, .colour = COLOUR_INK, .max_width = 470},
                   row->name);
        label_draw(game->canvas, (Point){968, y}, right, record_format(row->record).text);
    }
    if (board->own_rank > 0) {
        label_format(game->canvas, (Point){984, 606}, right, "You are %u of %u, with %s", (unsigned)board->own_rank,
                     (unsigned)board->players, record_format(board->own_record).text);
    }
}

const Scene LEADERBOARD_SCENE = {
    .state_size = sizeof(Period), .online = true, .enter = request, .update = update, .draw = draw};
