/* The first screen: where to race, and as whom. */
#include "client/scenes/scene.h"

#include <math.h>

enum {
    ID_QUICK = 1,
    ID_CREATE,
    ID_JOIN,
    ID_BOARD,
    ID_SERVER,
    ID_QUIT,
    ID_NAME,
    ID_COLOUR
};

static void update(Game *game, void *state) {
    (void)state;
    Ui *ui = &game->ui;
    Profile *profile = &game->preferences.profile;
    if (ui_button(ui, ID_QUICK, WIDGET_PRIMARY, (Area){660, 220, 400, 84}, "Quick play")) {
        game_start(game, START_QUICK);
    }
    if (ui_button(ui, ID_CREATE, WIDGET_BUTTON, (Area){660, 320, 400, 62}, "Create a private room")) {
        game_start(game, START_CREATE);
    }
    if (ui_button(ui, ID_JOIN, WIDGET_BUTTON, (Area){660, 396, 400, 62}, "Join a room")) {
        game->next = &JOIN_SCENE;
    }
    if (ui_button(ui, ID_BOARD, WIDGET_BUTTON, (Area){660, 472, 400, 62}, "Leaderboard")) {
        game_start(game, START_MENU);
    }
    if (ui_button(ui, ID_SERVER, WIDGET_BUTTON, (Area){660, 548, 193, 62}, "Server")) {
        game->next = &SERVER_SCENE;
    }
    game->quit = ui_button(ui, ID_QUIT, WIDGET_BUTTON, (Area){867, 548, 193, 62}, "Quit");
    if (ui_button(ui, ID_NAME, WIDGET_KEY, (Area){240, 472, 300, 62}, profile->name)) {
        game->next = &NAME_SCENE;
    }
    uint32_t colour = profile->look.colour;
    if (ui_choice(ui, ID_COLOUR, (Area){240, 548, 300, 62}, bird_art_colour_name(colour), &colour, BIRD_COLOURS)) {
        profile->look.colour = (uint8_t)colour;
        game_remember(game);
    }
}

static void draw(Game *game, void *state) {
    (void)state;
    const float age = (float)game->scene_age / SECONDS(1);
    const BirdFigure figure = {.colour = game->preferences.profile.look.colour, .scale = 2.4F, .wing_age = age * 30};
    game_draw_backdrop(game);
    label_draw(game->canvas, (Point){STAGE_MIDDLE, 104}, (LabelStyle){112, COLOUR_GOLD, ALIGN_CENTRE, 0, COLOUR_INK},
               "Flaprace");
    bird_art_draw(game->canvas, &figure, (Point){390, 345 + 12 * sinf(age * 3)}, 1);
    label_format(game->canvas, (Point){STAGE_MIDDLE, 696}, (LabelStyle){20, COLOUR_INK, ALIGN_CENTRE, 900, COLOUR_NONE},
                 "Server: %s", endpoint_format(&game->server).text);
}

const Scene MENU_SCENE = {.update = update, .draw = draw};
