#include "client/game/stage.h"

#include <stdlib.h>

#include "client/race_view/scene/hud_places.h"
#include "client/screens/file_drop.h"
#include "common/base/memory.h"

#define FADE_TIME MILLISECONDS(240)

#define AS_SCREEN(name, traits) &name##_SCREEN,
static const Screen *const ALL_SCREENS[SCREEN_COUNT] = {SCREENS(AS_SCREEN)};

bool stage_is_stale(const Stage *stage) {
    return stage->screen == NULL || stage->changes != stage->context.navigator->changes;
}

void stage_close(Stage *stage) {
    if (stage->screen != NULL && stage->screen->leave != NULL) {
        stage->screen->leave(stage->state);
    }
    free(stage->state);
}

void stage_switch(Stage *stage) {
    ScreenContext *context = &stage->context;
    Navigator *navigator = context->navigator;
    const ScreenId id = navigator_top(navigator);
    const bool race = screen_has(id, SCREEN_SHOWS_RACE);
    stage_close(stage);
    if (navigator->depth > stage->depth) {
        navigator->stack[stage->depth].focus = stage->ui.focus;
    }
    stage->fades_in = screen_has(stage->id, SCREEN_SHOWS_RACE) != race;
    stage->screen = ALL_SCREENS[id];
    stage->state = memory_new(1, stage->screen->state_size);
    stage->id = id;
    stage->depth = navigator->depth;
    stage->changes = navigator->changes;
    stage->ui.focus = 0;
    stage->ui.count = 0; /* a field among them was in the state that has gone */
    context->age = 0;
    input_begin(&stage->window->input); /* the press was meant for the last screen */
    announce(stage->parts->announcer, (Announcement){.kind = ANNOUNCE_SCENE, .value = race ? 1 : 0});
    stage->screen->enter(stage->parts, stage->state);
}

void stage_update(Stage *stage, const PlayEvent *events, uint32_t count) {
    ScreenContext *context = &stage->context;
    GameWindow *window = stage->window;
    for (uint32_t i = 0; i < count && stage->screen->event != NULL && !stage_is_stale(stage); i++) {
        stage->screen->event(context, stage->state, &events[i]);
    }
    if (screen_has(stage->id, SCREEN_TAKES_FILES) && window->dropped.text[0] != '\0') {
        file_drop_take(stage->parts->session, window->dropped.text);
    }
    if (stage_is_stale(stage) || context->now < stage->parts->session->hold_until) {
        return;
    }
    ui_begin(&stage->ui, &window->input);
    stage->screen->update(context, stage->state);
    ui_end(&stage->ui);
    if (stage->ui.used || stage->ui.moved) {
        announce(stage->parts->announcer, (Announcement){.kind = stage->ui.used ? ANNOUNCE_PRESS : ANNOUNCE_FOCUS});
    }
    const Widget *field = ui_find_field(&stage->ui);
    window_set_typing(window, field == NULL ? NULL : &field->area);
}

/* A secret shows neither in its field nor by the on-screen keys that take the focus as it is typed. */
static void describe_widgets(const Ui *ui, const Canvas *canvas) {
    const Widget *field = ui_find_field(ui);
    const bool secret = field != NULL && field->field->secret;
    for (size_t i = 0; i < ui->count; i++) {
        const Widget *widget = &ui->widgets[i];
        const char *usable = widget->id == ui->focus && !(secret && widget->kind == WIDGET_KEY) ? "focus" : "widget";
        const SDL_Rect box = canvas_rect(canvas, widget->area);
        transcript_note(canvas->transcript, "%s %d %d %d %d %s%s", widget->disabled ? "disabled" : usable, box.x, box.y,
                        box.w, box.h, widget->field != NULL ? "field:" : "",
                        widget->field != NULL && !secret ? widget->field->text : widget->text);
    }
}

static void draw_notice(const Stage *stage) {
    const ScreenContext *context = &stage->context;
    const Notice *notice = context->notice;
    const PlayState *play = stage->parts->plays->state;
    const Layout *layout = &context->canvas->layout;
    const Area room = stage->id == SCREEN_RACE ? hud_places(layout).middle : area_grown(layout->safe, -10);
    /* A compact screen has buttons right down to its foot, and can better spare its title. */
    const Side side = layout->compact && stage->id != SCREEN_RACE ? SIDE_TOP : SIDE_BOTTOM;
    if (notice->time_left > 0) {
        ui_draw_notice(context->canvas, room, side, notice->is_refusal ? COLOUR_BAD : COLOUR_INK, notice->words.text);
    } else if (screen_has(stage->id, SCREEN_ONLINE) && stage->id != SCREEN_CONNECT &&
               play->status == PLAY_RECONNECTING) {
        ui_draw_notice(context->canvas, room, side, COLOUR_BAD, play->problem);
    }
}

void stage_draw(Stage *stage) {
    ScreenContext *context = &stage->context;
    Canvas *canvas = context->canvas;

    if (!screen_has(stage->id, SCREEN_SHOWS_RACE)) {
        backdrop_draw(context, &stage->backdrop);
    }
    stage->screen->draw(context, stage->state);
    ui_draw(canvas, &stage->ui, context->now);
    if (stage->screen->decorate != NULL) {
        stage->screen->decorate(context, stage->state);
    }
    ui_draw_shifted(canvas, 0);
    if (stage->fades_in && context->age < FADE_TIME) {
        canvas_fill(canvas, canvas->layout.whole,
                    colour_faded(COLOUR_INK, 0.8F * (1 - (float)context->age / FADE_TIME)));
    }
    draw_notice(stage);
    if (canvas->transcript != NULL) {
        transcript_note(canvas->transcript, "scene %s", stage->screen->name);
        describe_widgets(&stage->ui, canvas);
    }
    window_present(stage->window);
}
