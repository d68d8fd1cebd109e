/* The game in a browser. page/main.js calls these in place of a main() with a loop. */
#include <SDL.h>
#include <emscripten.h>
#include <string.h>
#include <unistd.h>

#include "client/game/game.h"
#include "client/web/page.h"
#include "client/web/websocket.h"
#include "common/base/os/clock.h"
#include "common/model/name.h"

enum {
    AUTOPILOT_SKILL = 40,
    NEW_PIXELS_A_FRAME = 160000, /* WebAssembly makes images slowly, and phones more so */
};

/* It lasts from one call to the next, for as long as the page. */
static struct {
    PageText origin;
    PageText folder;
    char name[NAME_CAPACITY];
    Browser browser;
    WebNetwork network;
    GameWindow window;
    Game *game;
    bool in_room;
    char path[32]; /* in the address bar; empty for the front page */
} web;

bool web_start(void);
void web_frame(void);
void web_drop_file(const char *path);
void web_tell(const char *words);

static bool is_on(const char *name) {
    return strcmp(page_launch(name).text, "1") == 0;
}

static bool read_options(LaunchOptions *options, Error *error) {
    const PageText room = page_launch("room");
    const PageText challenge = page_launch("challenge");
    const PageText name = page_launch("name");
    *options = (LaunchOptions){.data_dir = web.folder.text,
                               .has_server = true,
                               .name = name.text[0] != '\0' ? web.name : NULL,
                               .start = is_on("quick") ? START_QUICK : START_MENU,
                               .settings = {.mode = MODE_COUNT, .rules = RULES_COUNT},
                               .autopilot = is_on("autopilot"),
                               .watch = is_on("watch"),
                               .skill = AUTOPILOT_SKILL,
                               .browser = &web.browser};
    options->start = room.text[0] != '\0' ? START_JOIN : options->start;
    options->start = challenge.text[0] != '\0' ? START_CHALLENGE : options->start;
    return endpoint_parse(page_launch("server").text, &options->server, error) &&
           (options->name == NULL || name_normalise(name.text, web.name, error)) &&
           (options->start != START_CHALLENGE || invite_parse_run(challenge.text, &options->challenge, error)) &&
           (options->start != START_JOIN || invite_parse_code(room.text, &options->code, error));
}

EMSCRIPTEN_KEEPALIVE bool web_start(void) {
    web.origin = page_launch("origin");
    web.folder = page_launch("folder");
    web.browser = page_browser(web.origin.text);
    chdir(web.folder.text);                 /* so that the name of a key that was set aside leads to it */
    symlink("/flaprace", "/proc/self/exe"); /* so that /assets is beside the program */
    SDL_SetHint("FLAPRACE_TRANSCRIPT", is_on("transcript") ? "1" : "0");

    GameDef def = {
        .window = &web.window, .network = &web.network.network, .entropy = entropy_from_system(), .threadless = true};
    Error error;
    if (read_options(&def.options, &error) && window_open(&web.window, &error)) {
        web.window.canvas->limit = NEW_PIXELS_A_FRAME;
        web.window.canvas->scenery_limit = NEW_PIXELS_A_FRAME * 3 / 4;
        web.network = network_web(def.options.server.port);
        web.game = game_create(&def, clock_now(), &error);
    }
    if (web.game == NULL) {
        page_stop(error.text);
        return false;
    }
    /* Now, behind the progress bar, and not in a frame. If it fails, the player is told when they ask for it. */
    plays_open_solo(game_parts(web.game)->plays, clock_now());
    return true;
}

static void edit_field(const GameParts *parts) {
    const Widget *widget = ui_find_field(parts->ui);
    const Area area = widget != NULL ? widget->area : (Area){0};
    const float points = parts->layout->scale / (float)emscripten_get_device_pixel_ratio();
    page_edit(widget != NULL ? widget->field : NULL,
              (Area){area.x * points, area.y * points, area.width * points, area.height * points});
}

static bool is_on_challenge(const Navigator *navigator) {
    for (uint32_t i = 1; i <= navigator->depth; i++) {
        if (navigator->stack[i].id == SCREEN_CHALLENGE) {
            return true;
        }
    }
    return false;
}

/* While a join is under way, or has failed, the address stays as it was opened, so that a reload tries again. */
static void follow_room(const GameParts *parts) {
    const PlayState *play = parts->plays->online != NULL ? play_state(parts->plays->online) : NULL;
    if (play != NULL && play->joining) {
        return;
    }
    const bool in_room = play != NULL && play->in_room;
    char path[sizeof web.path] = "";
    if (is_on_challenge(parts->navigator)) {
        text_format(path, sizeof path, CHALLENGE_PATH "%llu", (unsigned long long)parts->session->goal.challenge);
    } else if (in_room && play->room.code.text[0] != '\0') {
        text_format(path, sizeof path, ROOM_PATH "%s", play->room.code.text);
    }
    if (in_room != web.in_room || strcmp(path, web.path) != 0) {
        web.in_room = in_room;
        text_copy(web.path, sizeof web.path, path);
        page_show_room(in_room, path);
    }
}

EMSCRIPTEN_KEEPALIVE void web_frame(void) {
    const GameParts *parts = game_parts(web.game);
    web.window.insets = page_insets();
    edit_field(parts);
    game_frame(web.game, clock_now(), clock_unix_seconds());
    follow_room(parts);
}

EMSCRIPTEN_KEEPALIVE void web_drop_file(const char *path) {
    SDL_Event event = {.drop = {.type = SDL_DROPFILE}};
    event.drop.file = SDL_strdup(path); /* whoever takes the event frees it */
    SDL_PushEvent(&event);
}

EMSCRIPTEN_KEEPALIVE void web_tell(const char *words) {
    notice_refuse(game_parts(web.game)->notice, words);
}
