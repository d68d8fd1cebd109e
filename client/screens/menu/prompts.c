/* The screens that ask for one line of text. Their keys let a mouse, a finger or a pad type too. A browser has
 * no need of those: its page lays an input of its own over the field. */
#include "client/screens/screen.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "client/screens/controls.h"
#include "client/screens/file_drop.h"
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
    ID_SWAP,
    ID_NO_SERVER,
    ID_RECENT,
    ID_KEYS = ID_RECENT + MAX_RECENT_SERVERS,
};

enum {
    KEY_COLUMNS = 12,
    KEY_ROWS = 4,
    LETTERS_A_ROW = 10, /* and then a key of twice their width */
    HINT_HEIGHT = 30,
    SERVERS_WIDTH = 300,
};

typedef struct Prompt Prompt;

/* Acts on the field's text, or says what is wrong with it. */
typedef bool Accept(const Prompt *prompt, Error *error);

struct Prompt {
    Session *session;
    UserData *user;
    Navigator *navigator;
    bool has_keys; /* of its own, on the screen */

    const char *title;
    const char *hint;
    Accept *accept;
    bool lists_servers;
    bool keys_asked_for; /* in place of the servers, where there is no room for both */
    bool swapping;       /* between the two at the next update, so that no frame mixes them */
    bool capitals;
    bool secret;
    Field field;
};

static bool accept_name(const Prompt *prompt, Error *error) {
    char name[NAME_CAPACITY];
    if (!name_normalise(prompt->field.text, name, error)) {
        return false;
    }
    text_copy(prompt->user->preferences.avatar.name, sizeof prompt->user->preferences.avatar.name, name);
    userdata_save_preferences(prompt->user);
    navigator_back(prompt->navigator);
    return true;
}

static bool accept_invite(const Prompt *prompt, Error *error) {
    return session_join(prompt->session, prompt->field.text, error);
}

static bool accept_key(const Prompt *prompt, Error *error) {
    return file_drop_offer_key(prompt->user, prompt->navigator, prompt->field.text, error);
}

static bool wants_to_join(const Session *session) {
    return session->goal.start == START_JOIN;
}

static void choose_server(Session *session, Endpoint server) {
    session_choose_server(session, server);
    if (wants_to_join(session) && session_knows_server(session)) {
        session_start(session, START_JOIN);
    }
}

static bool accept_server(const Prompt *prompt, Error *error) {
    Endpoint server;
    if (endpoint_parse(prompt->field.text, &server, error)) {
        choose_server(prompt->session, server);
        return true;
    }
    /* A whole invite is welcome here too. */
    Invite invite;
    Error ignored;
    return invite_parse(prompt->field.text, &invite, &ignored) && invite.has_server &&
           session_join(prompt->session, prompt->field.text, error);
}

static bool accept_password(const Prompt *prompt, Error *error) {
    ServerChoice *server = &prompt->session->server;
    if (!text_trim(server->password, sizeof server->password, prompt->field.text) || server->password[0] == '\0') {
        return FAIL(error, "A password has from 1 to %d bytes.", PASSWORD_CAPACITY - 1);
    }
    server->password_for = server->endpoint;
    session_start(prompt->session, prompt->session->goal.start);
    return true;
}

static void set_up(Prompt *prompt, const GameParts *parts, const char *title, const char *hint, Accept *accept) {
    *prompt = (Prompt){.session = parts->session,
                       .user = parts->user,
                       .navigator = parts->navigator,
                       .has_keys = parts->options->browser == NULL,
                       .title = title,
                       .hint = hint,
                       .accept = accept};
}

static void enter_password(const GameParts *parts, void *state) {
    Prompt *prompt = state;
    set_up(prompt, parts, "Password", "Whoever runs this server can tell you it.", accept_password);
    prompt->secret = true;
    session_disconnect(parts->session);
}

static void enter_name(const GameParts *parts, void *state) {
    Prompt *prompt = state;
    set_up(prompt, parts, "Your name", "Rivals see it above your bird.", accept_name);
    field_set(&prompt->field, parts->user->preferences.avatar.name);
}

static void enter_join(const GameParts *parts, void *state) {
    Prompt *prompt = state;
    set_up(prompt, parts, "Join a room", "Paste an invite, or type the room's code.", accept_invite);
    prompt->capitals = true;
}

static void enter_server(const GameParts *parts, void *state) {
    Prompt *prompt = state;
    const Session *session = parts->session;
    const char *hint = wants_to_join(session) ? "Which server is that room on? Type its address."
                                              : "Its address, as HOST or HOST:PORT.";
    set_up(prompt, parts, "Server", hint, accept_server);
    prompt->lists_servers = parts->options->browser == NULL;
    field_set(&prompt->field, session_knows_server(session) ? endpoint_format(&session->server.endpoint).text : "");
}

static void enter_key_file(const GameParts *parts, void *state) {
    Prompt *prompt = state;
    const char *hint =
        parts->options->browser != NULL ? "Paste a key, or type a kept key's name." : "A key, or the path of its file.";
    set_up(prompt, parts, "Import a key", hint, accept_key);
    prompt->secret = true;
}

/* What is not on show has no area. */
typedef struct {
    Area panel;
    Area hint;
    Area field;
    Area keys;
    Area servers_title;
    Area servers;
    Area no_server;
    Area back;
    Area swap;
    Area done;
} Places;

/* In the upper half of the window, which a phone's keyboard leaves in sight. */
static Page fit_above_keyboard(const Layout *layout) {
    Layout upper = *layout;
    upper.safe.height /= 2;
    return page_fit(&upper, 652, HINT_HEIGHT + 84);
}

static Page fit_with_keys(const Layout *layout, bool servers_beside) {
    if (layout->upright) {
        return page_fit(layout, 460, 640);
    }
    return servers_beside ? page_fit(layout, 1124, 430) : page_fit(layout, 800, 400);
}

static Places arrange(const Layout *layout, const Prompt *prompt) {
    const float gap = layout->gap;
    const bool servers_beside = prompt->lists_servers && !layout->compact;
    Page page = prompt->has_keys ? fit_with_keys(layout, servers_beside) : fit_above_keyboard(layout);
    Places places = {.panel = page.panel};
    if (servers_beside) {
        places.servers = area_cut(&page.body, SIDE_RIGHT, SERVERS_WIDTH, 2 * gap);
        places.servers_title = area_cut(&places.servers, SIDE_TOP, HINT_HEIGHT, gap);
        places.no_server = area_cut(&page.footer, SIDE_RIGHT, SERVERS_WIDTH, 2 * gap);
    }
    if (prompt->has_keys && layout->compact && !layout->upright) {
        places.field = area_cut(&page.body, SIDE_TOP, CONTROL_SIZE, gap);
        places.hint = area_cut(&places.field, SIDE_RIGHT, places.field.width * 0.33F, 2 * gap);
    } else {
        places.hint = area_cut(&page.body, SIDE_TOP, fminf(HINT_HEIGHT, page.body.height - CONTROL_SIZE - gap), gap);
        places.field = area_cut(&page.body, SIDE_TOP, layout->compact ? CONTROL_SIZE : 68, gap * 1.5F);
    }
    const bool swaps = prompt->lists_servers && layout->compact;
    if (swaps && !prompt->keys_asked_for) {
        places.no_server = area_centred(area_cut(&page.body, SIDE_BOTTOM, CONTROL_SIZE, gap), 406, CONTROL_SIZE);
        places.servers = page.body;
    } else if (prompt->has_keys) {
        places.keys = page.body;
    }
    const float width = fminf(area_column(page.footer, 0, swaps ? 3 : 2, gap).width, 224);
    places.back = area_cut(&page.footer, SIDE_LEFT, width, gap);
    places.done = area_cut(&page.footer, SIDE_RIGHT, width, gap);
    places.swap = area_centred(page.footer, swaps ? width : 0, page.footer.height);
    return places;
}

/* Upright, each row of keys is folded in two. */
static Area key_area(const Layout *layout, Area keys, uint32_t row, uint32_t column, uint32_t span) {
    const uint32_t folds = layout->upright ? 2 : 1;
    const uint32_t columns = KEY_COLUMNS / folds;
    const float gap = layout->compact ? 4 : 8;
    const Area strip = area_row(keys, row * folds + column / columns, KEY_ROWS * folds, gap);
    Area area = area_column(strip, column % columns, columns, gap);
    area.width += (float)(span - 1) * (area.width + gap);
    return area;
}

static bool wide_key(const ScreenContext *context, WidgetId id, Area keys, uint32_t row, const char *text) {
    return ui_button(context->ui, id, WIDGET_KEY, key_area(context->layout, keys, row, LETTERS_A_ROW, 2), text);
}

static void update_keys(const ScreenContext *context, Area keys, Prompt *prompt) {
    static const char LETTERS[KEY_ROWS * LETTERS_A_ROW + 1] = "1234567890qwertyuiopasdfghjkl:zxcvbnm-./";
    for (uint32_t i = 0; LETTERS[i] != '\0'; i++) {
        const char text[] = {(char)(prompt->capitals ? toupper(LETTERS[i]) : LETTERS[i]), '\0'};
        const Area area = key_area(context->layout, keys, i / LETTERS_A_ROW, i % LETTERS_A_ROW, 1);
        if (ui_button(context->ui, ID_KEYS + i, WIDGET_KEY, area, text)) {
            field_insert(&prompt->field, text);
        }
    }
    if (wide_key(context, ID_ERASE, keys, 0, "Erase")) {
        field_edit(&prompt->field, ACTION_ERASE);
    }
    if (wide_key(context, ID_PASTE, keys, 1, "Paste")) {
        field_edit(&prompt->field, ACTION_PASTE);
    }
    if (wide_key(context, ID_SHIFT, keys, 2, prompt->capitals ? "abc" : "ABC")) {
        prompt->capitals = !prompt->capitals;
    }
    if (wide_key(context, ID_SPACE, keys, 3, "Space")) {
        field_insert(&prompt->field, " ");
    }
}

static void update_servers(Ui *ui, const Prompt *prompt, const Places *places) {
    const RecentServers *recent = &prompt->user->preferences.recent_servers;
    const Grid grid = grid_fit(places->servers, SERVERS_WIDTH, CONTROL_SIZE, 8);
    for (uint32_t i = 0; i < recent->count && i < grid.count; i++) {
        if (ui_button(ui, ID_RECENT + i, WIDGET_KEY, grid_cell(grid, i), endpoint_format(&recent->items[i]).text)) {
            choose_server(prompt->session, recent->items[i]);
        }
    }
    const char *reset = prompt->session->server.fallback.host[0] != '\0' ? "Use the default" : "Use no server";
    if (ui_button(ui, ID_NO_SERVER, WIDGET_BUTTON, places->no_server, reset)) {
        choose_server(prompt->session, (Endpoint){0});
    }
}

static bool holds_key(const Prompt *prompt) {
    return strstr(prompt->field.text, KEY_FILE_LABEL) != NULL;
}

/* A key that is pasted into the wrong prompt must not go to a server, as a password or as a host's name. */
static bool submit(const Prompt *prompt, Error *error) {
    if (holds_key(prompt) && prompt->accept != accept_key) {
        return FAIL(error, "That is a secret key. To import it, open Settings, then Identity.");
    }
    return prompt->accept(prompt, error);
}

static void update(const ScreenContext *context, void *state) {
    Prompt *prompt = state;
    prompt->keys_asked_for = prompt->keys_asked_for != prompt->swapping;
    const Places places = arrange(context->layout, prompt);
    bool done = ui_field(context->ui, ID_FIELD, places.field, &prompt->field);
    done = ui_button(context->ui, ID_DONE, WIDGET_PRIMARY, places.done, "OK") || done;
    control_close(context, ID_BACK, places.back, "Back");
    if (places.keys.width > 0) {
        update_keys(context, places.keys, prompt);
    }
    if (places.servers.width > 0) {
        update_servers(context->ui, prompt, &places);
    }
    prompt->swapping = places.swap.width > 0 && ui_button(context->ui, ID_SWAP, WIDGET_KEY, places.swap,
                                                          prompt->keys_asked_for ? "Recent" : "Keys");
    prompt->secret = prompt->secret || holds_key(prompt);
    prompt->field.secret = prompt->secret;
    Error error;
    if (done && !submit(prompt, &error)) {
        notice_refuse(context->notice, error.text);
    }
}

static void draw(const ScreenContext *context, void *state) {
    const Prompt *prompt = state;
    const Places places = arrange(context->layout, prompt);
    const LabelStyle note = {.size = 22, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE};
    ui_draw_panel(context->canvas, places.panel, prompt->title);
    ui_draw_paragraph(context->canvas, places.hint, note, prompt->hint);
    if (places.servers_title.width > 0) {
        label_draw(context->canvas, area_centre(places.servers_title), note, "Recent servers");
    }
    if (places.servers.width > 0 && prompt->user->preferences.recent_servers.count == 0) {
        const Point centre = area_centre(places.servers);
        sprite_draw_rounded(context->canvas, places.servers, 16, COLOUR_PAPER_SHADE);
        sprite_draw_art(context->canvas, ART_ICON_SERVER, (Point){centre.x, centre.y - 24}, 1.5F);
        label_draw(context->canvas, (Point){centre.x, centre.y + 42}, note, "No recent servers");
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
