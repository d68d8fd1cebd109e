#include "client/game/game.h"

#include <stdio.h>
#include <stdlib.h>

#include "client/audio/sound.h"
#include "client/game/stage.h"
#include "client/userdata/nickname.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"

struct Game {
    LaunchOptions options;
    Announcer announcer;
    Sound *sound;
    UserData user;
    Navigator navigator;
    Notice notice;
    Session session;
    SessionEvents events;
    Browsing browsing;
    bool net_stats_shown;
    GameParts parts;
    Stage stage;
};

static void choose_avatar(UserData *user, const char *name) {
    Avatar *avatar = &user->preferences.avatar;
    if (avatar->name[0] == '\0') {
        avatar->look.colour = look_default(userdata_player(user)).colour;
        nickname_make(userdata_player(user), avatar->name);
    }
    if (name != NULL) {
        text_copy(avatar->name, sizeof avatar->name, name);
    }
}

/* The command line's word goes before what was last chosen. */
static void choose_race(Preferences *preferences, RoomSettings *asked) {
    asked->mode = asked->mode == MODE_COUNT ? preferences->mode : asked->mode;
    asked->rules = asked->rules == RULES_COUNT ? preferences->rules : asked->rules;
    preferences->mode = mode_get(asked->mode)->solo ? preferences->mode : asked->mode;
    preferences->rules = asked->rules;
}

static ServerChoice choose_server(const LaunchOptions *options, const Preferences *preferences) {
    ServerChoice choice = {.endpoint = options->has_server ? options->server : preferences->server,
                           .fallback = options->default_server};
    choice.endpoint = choice.endpoint.host[0] != '\0' ? choice.endpoint : choice.fallback;
    if (options->password != NULL) {
        text_copy(choice.password, sizeof choice.password, options->password);
        choice.password_for = choice.endpoint;
    }
    return choice;
}

static void connect_parts(Game *game, const GameDef *def, Entropy entropy, Micros now) {
    const LaunchOptions *options = &game->options;
    game->notice.announcer = &game->announcer;
    game->session = (Session){.user = &game->user,
                              .navigator = &game->navigator,
                              .notice = &game->notice,
                              .host = def->host,
                              .plays = {&game->user, def->network, entropy, options->skill,
                                        .threadless = def->threadless, .browser = options->browser},
                              .runs.user = &game->user,
                              .rejoin.user = &game->user,
                              .goal = {.start = options->start,
                                       .code = options->code,
                                       .challenge = options->challenge,
                                       .watch = options->watch,
                                       .settings = options->settings},
                              .server = choose_server(options, &game->user.preferences),
                              .now = now};
    game->events.session = &game->session;
    game->events.announcer = &game->announcer;
    browsing_reset(&game->browsing, &game->session);
}

static void set_up_stage(Game *game, GameWindow *window, Micros now) {
    Stage *stage = &game->stage;
    game->parts = (GameParts){.options = &game->options,
                              .user = &game->user,
                              .session = &game->session,
                              .plays = &game->session.plays,
                              .room = &game->events.room,
                              .browsing = &game->browsing,
                              .announcer = &game->announcer,
                              .backdrop = &stage->backdrop,
                              .net_stats_shown = &game->net_stats_shown,
                              .layout = &window->canvas->layout,
                              .ui = &stage->ui,
                              .navigator = &game->navigator,
                              .notice = &game->notice};
    stage->parts = &game->parts;
    stage->window = window;
    stage->context = (ScreenContext){.canvas = window->canvas,
                                     .layout = &window->canvas->layout,
                                     .ui = &stage->ui,
                                     .navigator = &game->navigator,
                                     .notice = &game->notice,
                                     .now = now};
}

/* A command line that says where to go has no use for the logo. */
static void begin(Session *session, const LaunchOptions *options) {
    if (options->replay != NULL) {
        session_watch(session, options->replay);
    } else if (mode_get(options->settings.mode)->solo) {
        session->goal.settings.mode = session->user->preferences.mode;
        session_play_solo(session, options->settings);
    } else if (options->start != START_MENU) {
        session_start(session, options->start);
    } else {
        navigator_open(session->navigator, SCREEN_LOGO);
    }
}

Game *game_create(const GameDef *def, Micros now, Error *error) {
    Game *game = memory_new(1, sizeof *game);
    Entropy entropy = def->entropy;
    game->options = def->options;
    if (!userdata_open(&game->user, &(UserDataDef){def->options.data_dir, def->options.autopilot, def->threadless},
                       &entropy, error)) {
        free(game);
        return NULL;
    }
    choose_avatar(&game->user, def->options.name);
    choose_race(&game->user.preferences, &game->options.settings);
    connect_parts(game, def, entropy, now);
    set_up_stage(game, def->window, now);
    if (game->user.unreadable.text[0] != '\0') {
        fprintf(stderr, "flaprace: %s\n", game->user.unreadable.text);
        notice_refuse(&game->notice, game->user.unreadable.text);
    }
    game->sound = sound_create(def->window->canvas->assets.folder.text, &game->announcer);
    begin(&game->session, &game->options);
    return game;
}

void game_destroy(Game *game) {
    stage_close(&game->stage);
    session_show(&game->session, NULL);
    plays_close(&game->session.plays);
    sound_destroy(game->sound);
    userdata_close(&game->user);
    free(game);
}

const GameParts *game_parts(const Game *game) {
    return &game->parts;
}

/* Takes input, and follows any change in the settings. */
static void poll_devices(Game *game, Micros now) {
    Preferences *preferences = &game->user.preferences;
    GameWindow *window = game->stage.window;
    window->input.bindings = preferences->bindings;
    window_poll(window, now);
    if (input_pressed(&window->input, ACTION_FULL_SCREEN)) {
        preferences->full_screen = !preferences->full_screen;
        userdata_save_preferences(&game->user);
    }
    window_set_full_screen(window, preferences->full_screen);
    const uint32_t music = window_visible(window) ? preferences->music_volume : 0;
    sound_update(game->sound, (SoundLevels){preferences->sound_volume, music, preferences->mute_emotes}, now);
}

/* Closing the window a second time answers the question. */
static void ask_before_closing(Game *game) {
    GameWindow *window = game->stage.window;
    if (window->closed && session_count_guests(&game->session) > 0 && navigator_top(&game->navigator) != SCREEN_QUIT) {
        window->closed = false;
        navigator_open(&game->navigator, SCREEN_QUIT);
    }
}

bool game_frame(Game *game, Micros now, int64_t unix_seconds) {
    Stage *stage = &game->stage;
    ScreenContext *context = &stage->context;
    context->frame_time = now - context->now;
    context->age += context->frame_time;
    context->now = now;
    context->unix_seconds = unix_seconds;
    context->reduced_motion = game->user.preferences.reduced_motion;
    game->notice.time_left -= context->frame_time;
    poll_devices(game, now);
    session_events_update(&game->events, now, unix_seconds);
    ask_before_closing(game);
    if (now >= game->session.hold_until) {
        if (stage_is_stale(stage)) {
            stage_switch(stage);
        }
        stage_update(stage, game->events.for_screen, game->events.count);
    }
    if (now >= game->session.hold_until && !stage_is_stale(stage) && window_visible(stage->window)) {
        stage_draw(stage);
    }
    return !game->navigator.quit && !stage->window->closed;
}
