/* Waiting for a server or a room, and what went wrong if it does not come. */
#include "client/scenes/scene.h"

enum {
    ID_BACK = 1,
    ID_GO_ON
};

static void update(Game *game, void *state) {
    (void)state;
    const PlayStatus status = game->state->status;
    const bool stopped = status == PLAY_FAILED || status == PLAY_KEY_CHANGED;
    const char *go_on = status == PLAY_FAILED ? "Try again" : "Trust new key";
    if (game_back(game, ID_BACK, (Area){stopped ? 320 : 490, 470, 300, 66}, "Back")) {
        game_disconnect(game);
        game->next = &MENU_SCENE;
    } else if (stopped && ui_button(&game->ui, ID_GO_ON, WIDGET_PRIMARY, (Area){660, 470, 300, 66}, go_on)) {
        if (status == PLAY_KEY_CHANGED) {
            play_trust_server(game->play);
        }
        game_start(game, game->def.start);
    } else if (status == PLAY_ONLINE && !game->state->joining) {
        game->next = game->state->in_room ? &LOBBY_SCENE : &MENU_SCENE;
    }
}

static void draw(Game *game, void *state) {
    (void)state;
    static const char *const TITLES[] = {
        [PLAY_CONNECTING] = "Connecting",     [PLAY_ONLINE] = "Finding the room",
        [PLAY_RECONNECTING] = "Reconnecting", [PLAY_KEY_CHANGED] = "This server has changed",
        [PLAY_FAILED] = "No connection",
    };
    const PlayStatus status = game->state->status;
    const AddressText address = endpoint_format(&game->server);
    const char *text = status == PLAY_CONNECTING || status == PLAY_ONLINE ? address.text : game->state->problem;
    const LabelStyle style = {24, COLOUR_INK, ALIGN_CENTRE, 680, COLOUR_NONE};
    const float height = (float)(label_count_lines(game->canvas, style, text) - 1) * label_line_height(style);
    game_draw_backdrop(game);
    ui_draw_panel(game->canvas, (Area){260, 160, 760, 414}, TITLES[status]);
    label_draw_wrapped(game->canvas, (Point){STAGE_MIDDLE, 330 - height / 2}, style, text);
}

const Scene CONNECT_SCENE = {.online = true, .update = update, .draw = draw};
