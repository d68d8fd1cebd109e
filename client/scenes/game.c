#include "client/scenes/scene.h"

#include <stdio.h>
#include <stdlib.h>

#include "client/scenes/devices.h"
#include "common/base/memory.h"
#include "common/base/name.h"
#include "common/base/process.h"

static void switch_scene(Game *game, const Scene *next) {
    if (game->scene != NULL && game->scene->leave != NULL) {
        game->scene->leave(game, game->scene_state);
    }
    free(game->scene_state);
    game->scene_state = next == NULL ? NULL : memory_new(1, next->state_size + 1);
    game->scene = next;
    game->next = NULL;
    game->scene_age = 0;
    game->ui.focus = 0;
    if (next != NULL && next->enter != NULL) {
        next->enter(game, game->scene_state);
    }
}

static void update_play(Game *game) {
    play_update(game->play, game->now);
    PlayEvent event;
    while (play_next_event(game->play, &event)) {
        game_hear(game, &event);
        if (game->next != NULL) {
            switch_scene(game, game->next);
            input_begin(&game->window.input);
        }
        if (game->scene->event != NULL) {
            game->scene->event(game, game->scene_state, &event);
        }
    }
    const bool stopped = game->state->status == PLAY_FAILED || game->state->status == PLAY_KEY_CHANGED;
    if (stopped && game->scene->online && game->scene != &CONNECT_SCENE) {
        game->next = &CONNECT_SCENE;
    }
}

static void draw(Game *game) {
    canvas_begin(game->canvas);
    game->scene->draw(game, game->scene_state);
    ui_draw(game->canvas, &game->ui, game->now);
    if (game->now < game->notice_until) {
        ui_draw_notice(game->canvas, COLOUR_INK, game->notice.text);
    } else if (game->scene->online && game->state->status == PLAY_RECONNECTING) {
        ui_draw_notice(game->canvas, COLOUR_BAD, game->state->problem);
    }
    devices_present(game);
}

static void run_frame(Game *game) {
    devices_poll(game);
    if (game->play != NULL) {
        update_play(game);
    }
    if (game->next != NULL) {
        switch_scene(game, game->next);
        input_begin(&game->window.input); /* the press was meant for the last screen */
    }
    ui_begin(&game->ui, &game->window.input);
    game->scene->update(game, game->scene_state);
    ui_end(&game->ui);
    const Widget *field = ui_find_field(&game->ui);
    window_set_typing(&game->window, field == NULL ? NULL : &field->area);
    if (game->next == NULL && window_visible(&game->window)) {
        draw(game);
    }
}

static void run(Game *game) {
    switch_scene(game, game->preferences.profile.name[0] == '\0' ? &NAME_SCENE : &MENU_SCENE);
    if (game->scene == &MENU_SCENE && game->def.start != START_MENU) {
        game_start(game, game->def.start);
    }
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
    game_disconnect(game);
}

static bool load_player(Game *game, Error *error) {
    if (!identity_open(&game->identity, game->def.data_dir, &game->entropy, error)) {
        return false;
    }
    if (!preferences_load(&game->preferences, game->identity.folder.text, error)) {
        fprintf(stderr, "flaprace: %s\n", error->text);
        game_notify(game, error->text);
    }
    if (!bests_load(&game->bests, game->identity.folder.text, error)) {
        game_notify(game, error->text);
    }
    Profile *profile = &game->preferences.profile;
    if (profile->name[0] == '\0') {
        profile->look.colour = (uint8_t)(key_player_id(&game->identity.keys.public_key) % BIRD_COLOURS);
    }
    game->server = game->def.has_server ? game->def.server : game->preferences.server;
    if (game->def.name != NULL && !name_normalise(game->def.name, profile->name, error)) {
        identity_close(&game->identity);
        return false;
    }
    return true;
}

ExitCode game_run(const GameDef *def) {
    Game *game = memory_new(1, sizeof *game);
    *game = (Game){.def = *def, .entropy = entropy_from_system(), .network = network_udp(), .now = clock_now()};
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
