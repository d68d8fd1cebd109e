/* The screens that ask for one line of text. Their keys let a mouse, a finger or a pad type too. */
#include "client/screens/scene.h"

#include <ctype.h>

#include "common/model/name.h"

enum {
    ID_FIELD = 1,
    ID_DONE,
    ID_BACK,
    ID_ERASE,
    ID_PASTE,
    ID_SHIFT,
    ID_SPACE,
    ID_NO_SERVER,
    ID_RECENT,
    ID_KEYS = ID_RECENT + MAX_RECENT_SERVERS,
};

typedef struct {
    const char *title;
    const char *hint;
    bool (*accept)(Game *game, const char *text, Error *error);
    const Scene *back;
    bool lists_servers;
    bool capitals;
    Field field;
} Prompt;

static bool accept_name(Game *game, const char *text, Error *error) {
    char name[NAME_CAPACITY];
    if (!name_normalise(text, name, error)) {
        return false;
    }
    text_copy(game->preferences.avatar.name, sizeof game->preferences.avatar.name, name);
    game_remember(game);
    game->next = &WARDROBE_SCENE;
    return true;
}

static bool wants_to_join(const Game *game) {
    return game->def.start == START_JOIN;
}

static void choose_server(Game *game, Endpoint server) {
    game_choose_server(game, server);
    if (wants_to_join(game) && game_knows_server(game)) {
        game_start(game, START_JOIN);
    }
}

static bool accept_server(Game *game, const char *text, Error *error) {
    Endpoint server;
    if (endpoint_parse(text, &server, error)) {
        choose_server(game, server);
        return true;
    }
    /* A whole invite is welcome here too. */
    Invite invite;
    Error ignored;
    return invite_parse(text, &invite, &ignored) && invite.has_server && game_join(game, text, error);
}

static bool accept_password(Game *game, const char *text, Error *error) {
    if (!text_trim(game->password, sizeof game->password, text) || game->password[0] == '\0') {
        return FAIL(error, "A password has from 1 to %d bytes.", PASSWORD_CAPACITY - 1);
    }
    game->password_server = game->server;
    game_start(game, game->def.start);
    return true;
}

static void enter_password(Game *game, void *state) {
    game_disconnect(game);
    *(Prompt *)state = (Prompt){.title = "Password",
                                .hint = "Whoever runs this server can tell you it.",
                                .accept = accept_password,
                                .back = &MENU_SCENE};
}

static void enter_name(Game *game, void *state) {
    Prompt *prompt = state;
    *prompt = (Prompt){
        .title = "Your name", .hint = "Rivals see it above your bird.", .accept = accept_name, .back = &WARDROBE_SCENE};
    field_set(&prompt->field, game->preferences.avatar.name);
}

static void enter_join(Game *game, void *state) {
    (void)game;
    *(Prompt *)state = (Prompt){.title = "Join a room",
                                .hint = "Paste an invite, or type the room's code.",
                                .accept = game_join,
                                .back = &MENU_SCENE,
                                .capitals = true};
}

static void enter_server(Game *game, void *state) {
    Prompt *prompt = state;
    *prompt = (Prompt){.title = "Server",
                       .hint = wants_to_join(game) ? "Which server is that room on? Type its address."
                                                   : "Its address, as HOST or HOST:PORT.",
                       .accept = accept_server,
                       .back = &MENU_SCENE,
                       .lists_servers = true};
    field_set(&prompt->field, game_knows_server(game) ? endpoint_format(&game->server).text : "");
}

static void enter_key_file(Game *game, void *state) {
    (void)game;
    *(Prompt *)state = (Prompt){.title = "Import a key",
                                .hint = "The path of the file that you exported.",
                                .accept = game_offer_identity,
                                .back = &IDENTITY_SCENE};
}

static float left_of(const Prompt *prompt) {
    return prompt->lists_servers ? 134 : 314;
}

static void update_keys(Ui *ui, Prompt *prompt) {
    static const char KEYS[] = "1234567890-qwertyuiop:asdfghjkl./zxcvbnm";
    const float left = left_of(prompt);
    for (uint32_t i = 0; KEYS[i] != '\0'; i++) {
        const char text[] = {(char)(prompt->capitals ? toupper(KEYS[i]) : KEYS[i]), '\0'};
        const uint32_t row = i / 11;
        if (ui_button(ui, ID_KEYS + i, WIDGET_KEY, (Area){left + (float)(i % 11) * 60, 266 + (float)row * 62, 52, 53},
                      text)) {
            field_insert(&prompt->field, text);
        }
    }
    if (ui_button(ui, ID_SPACE, WIDGET_KEY, (Area){left + 420, 452, 112, 53}, "Space")) {
        field_insert(&prompt->field, " ");
    }
    if (ui_button(ui, ID_ERASE, WIDGET_KEY, (Area){left + 540, 452, 112, 53}, "Erase")) {
        field_edit(&prompt->field, ACTION_ERASE);
    }
    if (ui_button(ui, ID_SHIFT, WIDGET_KEY, (Area){left + 180, 530, 112, 66}, prompt->capitals ? "abc" : "ABC")) {
        prompt->capitals = !prompt->capitals;
    }
    if (ui_button(ui, ID_PASTE, WIDGET_KEY, (Area){left + 300, 530, 112, 66}, "Paste")) {
        field_edit(&prompt->field, ACTION_PASTE);
    }
}

static void update_servers(Game *game) {
    const RecentServers *recent = &game->preferences.recent_servers;
    for (uint32_t i = 0; i < recent->count; i++) {
        if (ui_button(&game->ui, ID_RECENT + i, WIDGET_KEY, (Area){826, 176 + (float)i * 57, 320, 49},
                      endpoint_format(&recent->items[i]).text)) {
            choose_server(game, recent->items[i]);
        }
    }
    const char *reset = game->def.default_server.host[0] != '\0' ? "Use the default" : "Use no server";
    if (ui_button(&game->ui, ID_NO_SERVER, WIDGET_BUTTON, (Area){826, 530, 320, 66}, reset)) {
        choose_server(game, (Endpoint){0});
    }
}

static void update(Game *game, void *state) {
    Prompt *prompt = state;
    const float left = left_of(prompt);
    bool done = ui_field(&game->ui, ID_FIELD, (Area){left, 176, 652, 68}, &prompt->field);
    done = ui_button(&game->ui, ID_DONE, WIDGET_PRIMARY, (Area){left + 428, 530, 224, 66}, "OK") || done;
    if (game_back(game, ID_BACK, (Area){left, 530, 164, 66}, "Back")) {
        game->next = prompt->back;
    }
    update_keys(&game->ui, prompt);
    if (prompt->lists_servers) {
        update_servers(game);
    }
    Error error;
    if (done && !prompt->accept(game, prompt->field.text, &error)) {
        game_refuse(game, error.text);
    }
}

static void draw(Game *game, void *state) {
    const Prompt *prompt = state;
    const LabelStyle note = {.size = 22, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE};
    const float left = left_of(prompt);
    game_draw_backdrop(game);
    ui_draw_panel(game->canvas, (Area){left - 40, 80, STAGE_WIDTH - 2 * (left - 40), 552}, prompt->title);
    label_draw(game->canvas, (Point){left + 326, 146}, note, prompt->hint);
    if (prompt->lists_servers) {
        label_draw(game->canvas, (Point){986, 146}, note, "Recent servers");
        if (game->preferences.recent_servers.count == 0) {
            sprite_draw_rounded(game->canvas, (Area){826, 176, 320, 329}, 16, COLOUR_PAPER_SHADE);
            sprite_draw_art(game->canvas, ART_ICON_SERVER, (Point){986, 310}, 1.5F);
            label_draw(game->canvas, (Point){986, 376}, note, "None yet");
        }
    }
}

const Scene NAME_SCENE = {
    .name = "name", .state_size = sizeof(Prompt), .enter = enter_name, .update = update, .draw = draw};
const Scene JOIN_SCENE = {
    .name = "join", .state_size = sizeof(Prompt), .enter = enter_join, .update = update, .draw = draw};
const Scene SERVER_SCENE = {
    .name = "server", .state_size = sizeof(Prompt), .enter = enter_server, .update = update, .draw = draw};
const Scene PASSWORD_SCENE = {
    .name = "password", .state_size = sizeof(Prompt), .enter = enter_password, .update = update, .draw = draw};
const Scene KEY_FILE_SCENE = {.name = "key-file",
                              .state_size = sizeof(Prompt),
                              .takes_files = true,
                              .enter = enter_key_file,
                              .update = update,
                              .draw = draw};
