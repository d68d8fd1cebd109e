#include "client/game/devices.h"

#include "common/base/os/process.h"

void devices_open(Game *game) {
    game->sound = sound_create(game->canvas->assets.folder.text, &game->announcer);
    window_set_full_screen(&game->window, game->preferences.full_screen);
}

void devices_close(Game *game) {
    sound_destroy(game->sound);
    game->sound = NULL;
}

void devices_poll(Game *game) {
    Preferences *preferences = &game->preferences;
    GameWindow *window = &game->window;
    window->input.bindings = preferences->bindings;
    window_poll(window, game->now);
    if (input_pressed(&window->input, ACTION_FULL_SCREEN)) {
        preferences->full_screen = !preferences->full_screen;
        game_remember(game);
    }
    window_set_full_screen(window, preferences->full_screen);
    const uint32_t music = window_visible(window) ? preferences->music_volume : 0;
    sound_update(game->sound, (SoundLevels){preferences->sound_volume, music, preferences->mute_emotes}, game->now);
}

static void describe_widgets(const Game *game) {
    const Layout *layout = &game->canvas->layout;
    for (size_t i = 0; i < game->ui.count; i++) {
        const Widget *widget = &game->ui.widgets[i];
        const char *usable = widget->id == game->ui.focus ? "focus" : "widget";
        const SDL_Rect box = canvas_rect(game->canvas, widget->area);
        transcript_note(game->canvas->transcript, "%s %d %d %d %d %s%s", widget->disabled ? "disabled" : usable,
                        layout->left + box.x, layout->top + box.y, box.w, box.h, widget->field != NULL ? "field:" : "",
                        widget->field != NULL ? widget->field->text : widget->text);
    }
}

void devices_present(Game *game) {
    if (game->canvas->transcript != NULL) {
        transcript_note(game->canvas->transcript, "scene %s", game->scene->name);
        describe_widgets(game);
    }
    window_present(&game->window);
}

void devices_show_failure(Game *game, const char *reason) {
    GameWindow *window = &game->window;
    const LabelStyle style = {.size = 26, .colour = COLOUR_INK, .align = ALIGN_CENTRE, .max_width = 820};
    while (!window->closed && !window->input.any_key && !process_stop_requested()) {
        const Micros now = clock_now();
        window_poll(window, now);
        canvas_begin(game->canvas);
        canvas_fill(game->canvas, (Area){0, 0, STAGE_WIDTH, STAGE_HEIGHT}, COLOUR_MUTED);
        ui_draw_panel(game->canvas, (Area){190, 160, 900, 400}, "Flaprace cannot start");
        label_draw_wrapped(game->canvas, (Point){STAGE_MIDDLE, 260}, style, reason);
        label_draw(game->canvas, (Point){STAGE_MIDDLE, 510}, (LabelStyle){22, COLOUR_MUTED, .align = ALIGN_CENTRE},
                   "Press any key to quit.");
        transcript_note(game->canvas->transcript, "scene failure");
        window_present(window);
        clock_sleep_until(now + MILLISECONDS(50));
    }
}
