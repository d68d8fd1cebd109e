/* After three zero scores in a row, practice is offered. */
#include "client/screens/scene.h"

enum {
    ID_PRACTISE = 1,
    ID_AGAIN,
};

static void update(Game *game, void *state) {
    game_guard_from_flaps(game, state);
    if (ui_icon_button(&game->ui, ID_PRACTISE, WIDGET_PRIMARY, (Area){650, 476, 290, 70}, ART_ICON_PRACTICE,
                       "Practise")) {
        game_practise(game);
    }
    if (game_back(game, ID_AGAIN, (Area){340, 476, 290, 70}, "No, race again")) {
        game_race_again(game);
    }
}

static void draw(Game *game, void *state) {
    (void)state;
    game_draw_backdrop(game);
    ui_draw_panel(game->canvas, (Area){300, 146, 680, 438}, "That first pipe is tricky");
    sprite_draw_rounded(game->canvas, (Area){490, 206, 300, 130}, 65, COLOUR_SKY);
    game_draw_hovering(game, game->preferences.avatar.look, (Point){580, 276}, 0.95F);
    sprite_draw_art(game->canvas, ART_ICON_PRACTICE, (Point){716, 271}, 1.6F);
    label_draw_wrapped(game->canvas, (Point){STAGE_MIDDLE, 386},
                       (LabelStyle){25, COLOUR_INK, ALIGN_CENTRE, 560, COLOUR_NONE},
                       "Practice has wide gaps, no rivals, and waits until you are ready.");
}

const Scene OFFER_SCENE = {.name = "offer", .state_size = sizeof(bool), .online = true, .update = update, .draw = draw};
