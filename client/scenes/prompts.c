/* The screens that ask for one line of text. Their keys let a mouse, a finger or a pad type too. */
#include "client/scenes/scene.h"

#include "common/base/name.h"

enum {
    ID_FIELD = 1,
    ID_DONE,
    ID_BACK,
    ID_ERASE,
    ID_PASTE,
    ID_KEYS
};

typedef struct {
    const char *title;
    const char *hint;
    bool (*accept)(Game *game, const char *text, Error *error);
    Field field;
} Prompt;

static bool accept_name(Game *game, const char *text, Error *error) {
    char name[NAME_CAPACITY];
    if (!name_normalise(text, name, error)) {
        return false;
    }
    const bool first = game->preferences.profile.name[0] == '\0';
    text_copy(game->preferences.profile.name, sizeof game->preferences.profile.name, name);
    game_remember(game);
    game->next = &MENU_SCENE;
    if (first && game->def.start != START_MENU) {
        game_start(game, game->def.start);
    }
    return true;
}

static bool accept_invite(Game *game, const char *text, Error *error) {
    Invite invite;
    if (!invite_parse(text, &invite, error)) {
        return false;
    }
    if (!invite.has_code) {
        return FAIL(error, "that invite has no room code");
    }
    if (invite.has_server) {
        game_disconnect(game);
        game->server = invite.server;
    }
    game->def.code = invite.code;
    game_start(game, START_JOIN);
    return true;
}

static bool accept_server(Game *game, const char *text, Error *error) {
    Endpoint server;
    if (!endpoint_parse(text, &server, error)) {
        return false;
    }
    game_disconnect(game);
    game->server = server;
    game->preferences.server = server;
    game_remember(game);
    game->next = &MENU_SCENE;
    return true;
}

static void enter_name(Game *game, void *state) {
    Prompt *prompt = state;
    *prompt = (Prompt){.title = "Your name", .hint = "Rivals see it above your bird.", .accept = accept_name};
    field_set(&prompt->field, game->preferences.profile.name);
}

static void enter_join(Game *game, void *state) {
    (void)game;
    *(Prompt *)state =
        (Prompt){.title = "Join a room", .hint = "Type the room's code, or paste an invite.", .accept = accept_invite};
}

static void enter_server(Game *game, void *state) {
    Prompt *prompt = state;
    *prompt = (Prompt){.title = "Server", .hint = "Its address, as HOST or HOST:PORT.", .accept = accept_server};
    field_set(&prompt->field, endpoint_format(&game->server).text);
}

static void update_keys(Ui *ui, Field *field) {
    static const char KEYS[] = "1234567890-QWERTYUIOP:ASDFGHJKL._ZXCVBNM";
    for (uint32_t i = 0; KEYS[i] != '\0'; i++) {
        const char text[] = {KEYS[i], '\0'};
        const uint32_t row = i / 11;
        if (ui_button(ui, ID_KEYS + i, WIDGET_KEY, (Area){314 + (float)(i % 11) * 60, 270 + (float)row * 60, 52, 52},
                      text)) {
            field_insert(field, text);
        }
    }
    if (ui_button(ui, ID_PASTE, WIDGET_KEY, (Area){734, 450, 112, 52}, "Paste")) {
        field_edit(field, ACTION_PASTE);
    }
    if (ui_button(ui, ID_ERASE, WIDGET_KEY, (Area){854, 450, 112, 52}, "Erase")) {
        field_edit(field, ACTION_ERASE);
    }
}

static void update(Game *game, void *state) {
    Prompt *prompt = state;
    Error error;
    bool done = ui_field(&game->ui, ID_FIELD, (Area){314, 180, 652, 68}, &prompt->field);
    done = ui_button(&game->ui, ID_DONE, WIDGET_PRIMARY, (Area){650, 526, 316, 66}, "OK") || done;
    const bool named = game->preferences.profile.name[0] != '\0';
    if (game_back(game, ID_BACK, (Area){314, 526, 316, 66}, named ? "Back" : "Skip")) {
        game->next = &MENU_SCENE;
        if (!named) {
            accept_name(game, "Fledgling", &error);
        }
    }
    update_keys(&game->ui, &prompt->field);
    if (done && !prompt->accept(game, prompt->field.text, &error)) {
        game_notify(game, error.text);
    }
}

static void draw(Game *game, void *state) {
    const Prompt *prompt = state;
    game_draw_backdrop(game);
    ui_draw_panel(game->canvas, (Area){274, 84, 732, 542}, prompt->title);
    label_draw(game->canvas, (Point){STAGE_MIDDLE, 148},
               (LabelStyle){.size = 22, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE}, prompt->hint);
}

const Scene NAME_SCENE = {.state_size = sizeof(Prompt), .enter = enter_name, .update = update, .draw = draw};
const Scene JOIN_SCENE = {.state_size = sizeof(Prompt), .enter = enter_join, .update = update, .draw = draw};
const Scene SERVER_SCENE = {.state_size = sizeof(Prompt), .enter = enter_server, .update = update, .draw = draw};
