#include "client/screens/scene.h"

#include <stdio.h>
#include <stdlib.h>

#include "client/game/devices.h"
#include "client/userdata/nickname.h"
#include "common/base/memory.h"
#include "common/base/os/process.h"
#include "common/model/name.h"
#include "common/sim/mode.h"

#define FADE_TIME MILLISECONDS(240)
#define ABOVE_STANDINGS 668.0F

static bool shows_race(const Scene *scene) {
    return scene == &RACE_SCENE || scene == &WATCH_SCENE;
}

static void switch_scene(Game *game, const Scene *next) {
    if (game->scene != NULL && game->scene->leave != NULL) {
        game->scene->leave(game, game->scene_state);
    }
    free(game->scene_state);
    game->scene_state = next == NULL ? NULL : memory_new(1, next->state_size + 1);
    game->fades_in = shows_race(game->scene) != shows_race(next);
    game->scene = next;
    game->next = NULL;
    game->scene_age = 0;
    game->ui.focus = 0;
    input_begin(&game->window.input); /* the press was meant for the last screen */
    announce(&game->announcer, (Announcement){.kind = ANNOUNCE_SCENE, .value = shows_race(next) ? 1 : 0});
    if (next != NULL && next->enter != NULL) {
        next->enter(game, game->scene_state);
    }
}

static void deliver(Game *game, const PlayEvent *event) {
    game_hear(game, event);
    if (game->next != NULL) {
        switch_scene(game, game->next);
    }
    if (game->scene->event != NULL && game->now >= game->hold_until) {
        game->scene->event(game, game->scene_state, event);
    }
}

static void update_online(Game *game) {
    play_update(game->online, game->now);
    for (PlayEvent event; play_next_event(game->online, &event);) {
        if (game->play != game->online) {
            game_overhear(game, &event);
        }
        /* Which may have put it on show. */
        if (game->play == game->online) {
            deliver(game, &event);
        }
    }
    game_mind_room(game);
}

static void update_solo(Game *game) {
    solo_update(game->solo, game->now, clock_unix_seconds());
    for (PlayEvent event; play_next_event(solo_play(game->solo), &event);) {
        if (game_is_solo(game)) {
            deliver(game, &event);
        }
    }
}

static void draw(Game *game) {
    Canvas *canvas = game->canvas;
    canvas_begin(canvas);
    game->scene->draw(game, game->scene_state);
    ui_draw(canvas, &game->ui, game->now);
    if (game->scene->decorate != NULL) {
        game->scene->decorate(game, game->scene_state);
    }
    ui_draw_shifted(canvas, 0);
    if (game->fades_in && game->scene_age < FADE_TIME) {
        canvas_fill(canvas, (Area){0, 0, STAGE_WIDTH, STAGE_HEIGHT},
                    colour_faded(COLOUR_INK, 0.8F * (1 - (float)game->scene_age / FADE_TIME)));
    }
    const float foot = game->scene == &RACE_SCENE ? ABOVE_STANDINGS : STAGE_HEIGHT - 10;
    if (game->now < game->notice_until) {
        ui_draw_notice(canvas, foot, game->notice_colour, game->notice.text);
    } else if (game->scene->online && game->scene != &CONNECT_SCENE && game->state->status == PLAY_RECONNECTING) {
        ui_draw_notice(canvas, foot, COLOUR_BAD, game->state->problem);
    }
    devices_present(game);
}

static void update_scene(Game *game) {
    if (input_pressed(&game->window.input, ACTION_FLAP)) {
        game->flapped_at = game->now;
    }
    if (game->scene->takes_files && game->window.dropped.text[0] != '\0') {
        game_take_file(game, game->window.dropped.text);
    }
    ui_begin(&game->ui, &game->window.input);
    game->scene->update(game, game->scene_state);
    ui_end(&game->ui);
    if (game->ui.used || game->ui.moved) {
        announce(&game->announcer, (Announcement){.kind = game->ui.used ? ANNOUNCE_PRESS : ANNOUNCE_FOCUS});
    }
    const Widget *field = ui_find_field(&game->ui);
    window_set_typing(&game->window, field == NULL ? NULL : &field->area);
}

static void run_frame(Game *game) {
    devices_poll(game);
    if (game->online != NULL) {
        update_online(game);
    }
    if (game->solo != NULL) {
        update_solo(game);
    }
    if (game->hosting != NULL) {
        game_mind_hosting(game);
    }
    if (game->now < game->hold_until) {
        return;
    }
    if (game->next != NULL) {
        switch_scene(game, game->next);
    }
    update_scene(game);
    if (game->next == NULL && game->now >= game->hold_until && window_visible(&game->window)) {
        draw(game);
    }
}

/* A command line that says where to go has no use for the logo. */
static void begin(Game *game) {
    const RoomSettings asked = game->def.settings;
    const GameStart start = game->def.start; /* which the menu forgets */
    const bool solo = mode_get(asked.mode)->solo;
    switch_scene(game, start == START_MENU && !solo && game->def.replay == NULL ? &LOGO_SCENE : &MENU_SCENE);
    if (game->def.replay != NULL) {
        game_watch(game, game->def.replay);
    } else if (solo) {
        game->def.settings.mode = FIRST_MODE;
        game_play_solo(game, asked);
    } else if (start != START_MENU) {
        game_start(game, start);
    }
}

static void run(Game *game) {
    begin(game);
    while (!game->quit && !game->window.closed && !process_stop_requested()) {
        const Micros now = clock_now();
        game->frame_time = now - game->now;
        game->scene_age += game->frame_time;
        game->now = now;
        run_frame(game);
        /* A little short, so that where there is vertical sync it sets the pace. */
        clock_sleep_until(now + window_frame_time(&game->window) * 9 / 10);
    }
    switch_scene(game, NULL);
    game_close_plays(game);
}

static bool load_player(Game *game, Error *error) {
    if (!identity_open(&game->identity, game->def.data_dir, &game->entropy, error)) {
        return false;
    }
    if (!preferences_load(&game->preferences, game->identity.folder.text, error)) {
        fprintf(stderr, "flaprace: %s\n", error->text);
        game_refuse(game, error->text);
    }
    if (!bests_load(&game->bests, game->identity.folder.text, error)) {
        game_refuse(game, error->text);
    }
    /* An autopilot's name and its first flight are not the player's. */
    game->preferences.writable = game->preferences.writable && !game->def.autopilot;
    Avatar *avatar = &game->preferences.avatar;
    if (avatar->name[0] == '\0') {
        avatar->look.colour = (uint8_t)(key_player_id(&game->identity.keys.public_key) % BIRD_COLOURS);
        nickname_make(key_player_id(&game->identity.keys.public_key), avatar->name);
    }
    game->server = game->def.has_server ? game->def.server : game->preferences.server;
    game->server = game_knows_server(game) ? game->server : game->def.default_server;
    if (game->def.password != NULL) {
        text_copy(game->password, sizeof game->password, game->def.password);
        game->password_server = game->server;
    }
    if (game->def.name != NULL && !name_normalise(game->def.name, avatar->name, error)) {
        identity_close(&game->identity);
        return false;
    }
    return true;
}

ExitCode game_run(const GameDef *def) {
    Game *game = memory_new(1, sizeof *game);
    *game = (Game){.def = *def, .entropy = entropy_from_system(), .network = network_udp(), .now = clock_now()};
    process_catch_stop();
    Error error;
    bool started = window_open(&game->window, &error);
    if (started) {
        game->canvas = game->window.canvas;
        started = load_player(game, &error);
        if (started) {
            devices_open(game);
            run(game);
            devices_close(game);
            identity_close(&game->identity);
        } else if (!def->autopilot) {
            devices_show_failure(game, error.text);
        }
        window_close(&game->window);
    }
    if (!started) {
        fprintf(stderr, "flaprace: %s\n", error.text);
    }
    free(game);
    return started ? EXIT_OK : EXIT_FAILED;
}
