/* A race's places, the server's receipt, and the way to the next race. */
#include "client/scenes/scene.h"

enum {
    ID_AGAIN = 1,
    ID_LEAVE
};
enum {
    ROWS_SHOWN = 8
};

static void update(Game *game, void *state) {
    (void)state;
    /* The buttons come late, so that a last flap cannot press one. */
    if (game->scene_age < MILLISECONDS(900)) {
        return;
    }
    const RoomInfo *room = &game->state->room;
    const bool lingered = game->scene_age > SECONDS(3);
    if (game->def.races > 0 && game->races_finished >= game->def.races) {
        game->quit = lingered;
    } else if (ui_button(&game->ui, ID_AGAIN, WIDGET_PRIMARY, (Area){650, 560, 320, 66}, "Race again") ||
               (game->def.autopilot && lingered)) {
        if (room->is_public) {
            game->def.settings = room->settings;
            game_start(game, START_QUICK);
        } else {
            play_set_ready(game->play, true);
            game->next = &LOBBY_SCENE;
        }
    }
    if (game_back(game, ID_LEAVE, (Area){310, 560, 320, 66}, "Leave")) {
        game_leave_room(game);
    }
}

static void draw_row(Game *game, const Standing *standing, float y) {
    const LabelStyle style = {.size = 24, .colour = COLOUR_INK, .align = ALIGN_RIGHT};
    const bool own = standing->player == game->state->player;
    sprite_draw_rounded(game->canvas, (Area){310, y - 22, 660, 44}, 12, own ? COLOUR_OWN_ROW : COLOUR_PAPER_SHADE);
    const float end = game_draw_player(game, (Point){376, y}, &standing->profile, standing->bot, 300);
    if (standing->place == 0) {
        label_draw(game->canvas, (Point){950, y}, style, "did not start");
        return;
    }
    if (standing->place == 1) {
        sprite_draw_art(game->canvas, ART_CROWN, (Point){end + 20, y}, 1);
    }
    label_format(game->canvas, (Point){360, y}, style, "%u", (unsigned)standing->place);
    label_draw(game->canvas, (Point){950, y}, style,
               record_format(record_of(standing->score, standing->hundredths)).text);
}

static void draw(Game *game, void *state) {
    (void)state;
    const PlayState *play = game->state;
    const Receipt *receipt = &play->receipt;
    const LabelStyle note = {.size = 22, .colour = COLOUR_GOOD, .align = ALIGN_CENTRE};
    const Point at = {STAGE_MIDDLE, 528};
    game_draw_backdrop(game);
    ui_draw_panel(game->canvas, (Area){274, 60, 732, 598}, "Results");
    for (uint32_t i = 0; i < play->results.count; i++) {
        /* From further down, the player's own line takes the last row. */
        if (i < ROWS_SHOWN || play->results.standings[i].player == play->player) {
            draw_row(game, &play->results.standings[i], 134 + (float)SDL_min(i, ROWS_SHOWN - 1) * 50);
        }
    }
    if (play->has_receipt && receipt->ranked) {
        label_format(game->canvas, at, note, "Saved. %s %s, rank %u",
                     receipt->personal_best ? "A new personal best:" : "Your best is",
                     record_format(receipt->best).text, (unsigned)receipt->rank);
    } else if (play->has_receipt) {
        label_draw(game->canvas, at, note, "Saved, but not ranked");
    }
}

const Scene RESULTS_SCENE = {.online = true, .update = update, .draw = draw};
