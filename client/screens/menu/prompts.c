/* The screens that ask for one line of text. Their keys let a mouse, a finger or a pad type too. */
#include "client/screens/screen.h"

#include <ctype.h>

#include "client/screens/controls.h"
#include "client/screens/pictures.h"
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
    bool (*accept)(ScreenContext *context, const char *text, Error *error);
    bool lists_servers;
    bool capitals;
    Field field;
} Prompt;

static bool accept_name(ScreenContext *context, const char *text, Error *error) {
    char name[NAME_CAPACITY];
    if (!name_normalise(text, name, error)) {
        return false;
    }
    text_copy(context->user->preferences.avatar.name, sizeof context->user->preferences.avatar.name, name);
    userdata_save_preferences(context->user);
    navigator_back(context->navigator);
    return true;
}

static bool accept_invite(ScreenContext *context, const char *text, Error *error) {
    return session_join(context->session, text, error);
}

static bool wants_to_join(const ScreenContext *context) {
    return context->session->goal.start == START_JOIN;
}

static void choose_server(ScreenContext *context, Endpoint server) {
    session_choose_server(context->session, server);
    if (wants_to_join(context) && session_knows_server(context->session)) {
        session_start(context->session, START_JOIN);
    }
}

static bool accept_server(ScreenContext *context, const char *text, Error *error) {
    Endpoint server;
    if (endpoint_parse(text, &server, error)) {
        choose_server(context, server);
        return true;
    }
    /* A whole invite is welcome here too. */
    Invite invite;
    Error ignored;
    return invite_parse(text, &invite, &ignored) && invite.has_server && session_join(context->session, text, error);
}

static bool accept_password(ScreenContext *context, const char *text, Error *error) {
    if (!text_trim(context->session->server.password, sizeof context->session->server.password, text) ||
        context->session->server.password[0] == '\0') {
        return FAIL(error, "A password has from 1 to %d bytes.", PASSWORD_CAPACITY - 1);
    }
    context->session->server.password_for = context->session->server.endpoint;
    session_start(context->session, context->session->goal.start);
    return true;
}

static void enter_password(ScreenContext *context, void *state) {
    session_disconnect(context->session);
    *(Prompt *)state =
        (Prompt){.title = "Password", .hint = "Whoever runs this server can tell you it.", .accept = accept_password};
}

static void enter_name(ScreenContext *context, void *state) {
    Prompt *prompt = state;
    *prompt = (Prompt){.title = "Your name", .hint = "Rivals see it above your bird.", .accept = accept_name};
    field_set(&prompt->field, context->user->preferences.avatar.name);
}

static void enter_join(ScreenContext *context, void *state) {
    (void)context;
    *(Prompt *)state = (Prompt){.title = "Join a room",
                                .hint = "Paste an invite, or type the room's code.",
                                .accept = accept_invite,
                                .capitals = true};
}

static void enter_server(ScreenContext *context, void *state) {
    Prompt *prompt = state;
    *prompt = (Prompt){.title = "Server",
                       .hint = wants_to_join(context) ? "Which server is that room on? Type its address."
                                                      : "Its address, as HOST or HOST:PORT.",
                       .accept = accept_server,
                       .lists_servers = true};
    field_set(&prompt->field,
              session_knows_server(context->session) ? endpoint_format(&context->session->server.endpoint).text : "");
}

static void enter_key_file(ScreenContext *context, void *state) {
    (void)context;
    *(Prompt *)state =
        (Prompt){.title = "Import a key", .hint = "The path of the file that you exported.", .accept = offer_identity};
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

static void update_servers(ScreenContext *context) {
    const RecentServers *recent = &context->user->preferences.recent_servers;
    for (uint32_t i = 0; i < recent->count; i++) {
        if (ui_button(context->ui, ID_RECENT + i, WIDGET_KEY, (Area){826, 176 + (float)i * 57, 320, 49},
                      endpoint_format(&recent->items[i]).text)) {
            choose_server(context, recent->items[i]);
        }
    }
    const char *reset = context->session->server.fallback.host[0] != '\0' ? "Use the default" : "Use no server";
    if (ui_button(context->ui, ID_NO_SERVER, WIDGET_BUTTON, (Area){826, 530, 320, 66}, reset)) {
        choose_server(context, (Endpoint){0});
    }
}

static void update(ScreenContext *context, void *state) {
    Prompt *prompt = state;
    const float left = left_of(prompt);
    bool done = ui_field(context->ui, ID_FIELD, (Area){left, 176, 652, 68}, &prompt->field);
    done = ui_button(context->ui, ID_DONE, WIDGET_PRIMARY, (Area){left + 428, 530, 224, 66}, "OK") || done;
    if (control_back(context, ID_BACK, (Area){left, 530, 164, 66}, "Back")) {
        navigator_back(context->navigator);
    }
    update_keys(context->ui, prompt);
    if (prompt->lists_servers) {
        update_servers(context);
    }
    Error error;
    if (done && !prompt->accept(context, prompt->field.text, &error)) {
        notice_refuse(context->notice, error.text);
    }
}

static void draw(ScreenContext *context, void *state) {
    const Prompt *prompt = state;
    const LabelStyle note = {.size = 22, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE};
    const float left = left_of(prompt);
    picture_backdrop(context);
    ui_draw_panel(context->canvas, (Area){left - 40, 80, STAGE_WIDTH - 2 * (left - 40), 552}, prompt->title);
    label_draw(context->canvas, (Point){left + 326, 146}, note, prompt->hint);
    if (prompt->lists_servers) {
        label_draw(context->canvas, (Point){986, 146}, note, "Recent servers");
        if (context->user->preferences.recent_servers.count == 0) {
            sprite_draw_rounded(context->canvas, (Area){826, 176, 320, 329}, 16, COLOUR_PAPER_SHADE);
            sprite_draw_art(context->canvas, ART_ICON_SERVER, (Point){986, 310}, 1.5F);
            label_draw(context->canvas, (Point){986, 376}, note, "None yet");
        }
    }
}

const Screen NAME_SCREEN = {
    .name = "name", .state_size = sizeof(Prompt), .enter = enter_name, .update = update, .draw = draw};
const Screen JOIN_SCREEN = {
    .name = "join", .state_size = sizeof(Prompt), .enter = enter_join, .update = update, .draw = draw};
const Screen SERVER_SCREEN = {
    .name = "server", .state_size = sizeof(Prompt), .enter = enter_server, .update = update, .draw = draw};
const Screen PASSWORD_SCREEN = {
    .name = "password", .state_size = sizeof(Prompt), .enter = enter_password, .update = update, .draw = draw};
const Screen KEY_FILE_SCREEN = {
    .name = "key-file", .state_size = sizeof(Prompt), .enter = enter_key_file, .update = update, .draw = draw};
