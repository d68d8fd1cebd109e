#include "client/screens/controls.h"

#include "common/sim/mode.h"

#define SHORTEST_GUARD MILLISECONDS(800)
#define LONGEST_GUARD SECONDS(4)
#define FLAPS_OVER MILLISECONDS(700)

/* Steps past the modes that are only ever flown alone. */
static bool choose_mode(Ui *ui, WidgetId id, Area area, ModeId *mode) {
    ModeId offered[MODE_COUNT] = {*mode};
    uint32_t count = 0;
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < MODE_COUNT; i++) {
        if (!mode_get((ModeId)i)->solo) {
            chosen = i == *mode ? count : chosen;
            offered[count++] = (ModeId)i;
        }
    }
    const bool changed = ui_choice(ui, id, area, mode_get(*mode)->title, &chosen, count);
    *mode = offered[chosen];
    return changed;
}

bool control_back(Ui *ui, WidgetId id, Area area, const char *text) {
    const bool back = ui_button(ui, id, WIDGET_CALM, area, text) || input_pressed(ui->input, ACTION_BACK);
    ui->used = ui->used || back;
    return back;
}

void control_close(const ScreenContext *context, WidgetId id, Area area, const char *text) {
    if (control_back(context->ui, id, area, text)) {
        navigator_back(context->navigator);
    }
}

bool control_settings(const ScreenContext *context, WidgetId id, Area area, RoomSettings *settings) {
    uint32_t rules = settings->rules;
    bool changed = choose_mode(context->ui, id, area_column(area, 0, 2, context->layout->gap), &settings->mode);
    changed = ui_choice(context->ui, id + 1, area_column(area, 1, 2, context->layout->gap),
                        rules_latest(settings->rules)->title, &rules, RULES_COUNT) ||
              changed;
    settings->rules = (RulesId)rules;
    return changed;
}

void control_page(Ui *ui, WidgetId id, Area area, uint32_t count, uint32_t page_size, uint32_t *page) {
    const uint32_t pages = count > page_size ? (count + page_size - 1) / page_size : 1;
    *page = SDL_min(*page, pages - 1);
    if (pages > 1) {
        char text[32];
        text_format(text, sizeof text, "%u of %u", (unsigned)*page + 1, (unsigned)pages);
        ui_choice(ui, id, area, text, page, pages);
    }
}

void control_guard_from_flaps(const ScreenContext *context, FlapGuard *guard) {
    if (input_pressed(context->ui->input, ACTION_FLAP)) {
        guard->flapped_at = context->now;
    }
    const bool calm = context->age > SHORTEST_GUARD && context->now - guard->flapped_at > FLAPS_OVER;
    guard->lifted = guard->lifted || calm || context->age > LONGEST_GUARD;
    context->ui->disabled = !guard->lifted;
}
