/* The first screen: where to race, and as whom. */
#include "client/screens/scene.h"

#include "common/base/memory.h"
#include "common/sim/mode.h"

static void play_with_friends(Game *game) {
    game_start(game, START_CREATE);
}

static void play_solo(Game *game) {
    game_play_solo(game, game->def.settings);
}

static void show_profile(Game *game) {
    game_show_profile(game, key_player_id(&game->identity.keys.public_key), game->preferences.avatar.name);
}

static void quit(Game *game) {
    game->quit = true;
}

typedef char Caption[WIDGET_TEXT_CAPACITY];

static void name_mode(const Game *game, Caption caption) {
    text_format(caption, sizeof(Caption), "%s · %s", mode_get(game->def.settings.mode)->title,
                rules_latest(game->def.settings.rules)->title);
}

static void name_player(const Game *game, Caption caption) {
    text_copy(caption, sizeof(Caption), game->preferences.avatar.name);
}

static void name_server(const Game *game, Caption caption) {
    text_copy(caption, sizeof(Caption),
              game_knows_server(game) ? endpoint_format(&game->server).text : "Choose a server");
}

/* A button has a text or makes one, and opens a scene or acts. The first has the focus. */
static const struct {
    WidgetKind kind;
    ArtId icon;
    Area area;
    const char *text;
    void (*caption)(const Game *game, Caption caption);
    const Scene *opens;
    void (*act)(Game *game);
} BUTTONS[] = {
    {WIDGET_HERO, ART_ICON_PLAY, {420, 214, 440, 126}, "Play", .act = game_play},
    {WIDGET_KEY, ART_NONE, {420, 358, 440, 60}, .caption = name_mode, .opens = &MODES_SCENE},
    {WIDGET_BUTTON, ART_ICON_FRIENDS, {420, 440, 440, 72}, "Play with friends", .act = play_with_friends},
    {WIDGET_BUTTON, ART_ICON_JOIN, {420, 528, 172, 72}, "Join", .opens = &JOIN_SCENE},
    {WIDGET_BUTTON, ART_ICON_HOST, {606, 528, 254, 72}, "Host a game", .act = game_host},
    {WIDGET_CALM, ART_ICON_SOLO, {930, 264, 280, 72}, "Solo", .act = play_solo},
    {WIDGET_CALM, ART_ICON_PRACTICE, {930, 352, 280, 72}, "Practice", .act = game_practise},
    {WIDGET_CALM, ART_ICON_TROPHY, {930, 440, 280, 72}, "Leaderboards", .act = game_show_boards},
    {WIDGET_CALM, ART_ICON_FILM, {930, 528, 280, 72}, "Replays", .opens = &REPLAYS_SCENE},
    {WIDGET_KEY, ART_ICON_PENCIL, {70, 528, 280, 72}, .caption = name_player, .opens = &WARDROBE_SCENE},
    {WIDGET_KEY, ART_ICON_SERVER, {70, 658, 280, 50}, .caption = name_server, .opens = &SERVER_SCENE},
    {WIDGET_KEY, ART_ICON_FRIENDS, {362, 658, 190, 50}, "Find nearby", .opens = &FIND_SCENE},
    {WIDGET_KEY, ART_ICON_CARD, {772, 658, 146, 50}, "Profile", .act = show_profile},
    {WIDGET_KEY, ART_ICON_SETTINGS, {930, 658, 156, 50}, "Settings", .opens = &SETTINGS_SCENE},
    {WIDGET_KEY, ART_ICON_QUIT, {1098, 658, 112, 50}, "Quit", .act = quit},
};

static void enter(Game *game, void *state) {
    (void)state;
    game->def.start = START_MENU;
    game->browsing.run_focus = 0;
}

static void join_from_clipboard(Game *game) {
    Field pasted = {0};
    Error error;
    field_edit(&pasted, ACTION_PASTE);
    if (!game_join(game, pasted.text, &error)) {
        game_refuse(game, "The clipboard holds no invite or room code.");
    }
}

static void update(Game *game, void *state) {
    (void)state;
    for (uint32_t i = 0; i < COUNT_OF(BUTTONS); i++) {
        Caption caption;
        if (BUTTONS[i].caption != NULL) {
            BUTTONS[i].caption(game, caption);
        }
        const char *text = BUTTONS[i].caption != NULL ? caption : BUTTONS[i].text;
        const ArtId icon = BUTTONS[i].opens == &MODES_SCENE ? game_mode_icon(game->def.settings.mode) : BUTTONS[i].icon;
        if (ui_icon_button(&game->ui, i + 1, BUTTONS[i].kind, BUTTONS[i].area, icon, text)) {
            game->next = BUTTONS[i].opens;
            if (BUTTONS[i].act != NULL) {
                BUTTONS[i].act(game);
            }
        }
    }
    if (input_pressed(game->ui.input, ACTION_PASTE)) {
        join_from_clipboard(game);
    }
}

static void draw_best(Game *game) {
    const Record best = game->bests.records[game->def.settings.mode][game->def.settings.rules];
    const bool daily = mode_get(game->def.settings.mode)->daily;
    if (best > 0 && (!daily || game->bests.day == clock_unix_seconds() / SECONDS_PER_DAY + game->days_ahead)) {
        sprite_draw_rounded(game->canvas, (Area){104, 474, 212, 42}, 22, COLOUR_GLASS);
        sprite_draw_art(game->canvas, ART_CROWN, (Point){132, 494}, 0.85F);
        label_format(game->canvas, (Point){228, 495},
                     (LabelStyle){.size = 21, .colour = COLOUR_WHITE, .align = ALIGN_CENTRE}, "%s %s",
                     daily ? "Today" : "Best", record_format(best).text);
    }
}

static void draw(Game *game, void *state) {
    (void)state;
    game_draw_backdrop(game);
    sprite_draw_art(game->canvas, ART_LOGO, (Point){STAGE_MIDDLE, 104}, 0.75F);
    game_draw_hovering(game, game->preferences.avatar.look, (Point){210, 376}, 2.4F);
    draw_best(game);
    if (game->hosting != NULL) {
        ui_draw_tag(game->canvas, (Point){566, 682}, COLOUR_GOOD, "HOSTING UNTIL YOU QUIT");
    }
}

const Scene MENU_SCENE = {.name = "menu", .takes_files = true, .enter = enter, .update = update, .draw = draw};
