#include "client/screens/room/room_settings.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/ui/scoring.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"

/* From the first id, and also their cells. */
enum {
    ID_MODE,
    ID_RULES,
    ID_ROUNDS,
    ID_LOCK,
    ID_BOT_LEVEL,
    ID_ADD_BOT,
};

static bool is_host(const ScreenContext *context) {
    return context->plays->state->room.host_seat == context->plays->state->room.own_seat;
}

static ScoreText name_rounds(RoomSettings settings) {
    ScoreText name = {"One race"};
    if (settings.rounds > 1) {
        text_format(name.text, sizeof name.text, "%u rounds", (unsigned)settings.rounds);
    }
    return name;
}

static Grid arrange(const ScreenContext *context, Area area) {
    const float gap = context->layout->gap;
    const Area first = {area.x, area.y, area_column(area, 0, 2, gap).width, CONTROL_SIZE};
    return (Grid){first, 2, is_host(context) ? ROOM_SETTINGS_IDS : ID_BOT_LEVEL, gap};
}

void room_settings_update(ScreenContext *context, WidgetId id, Area area, uint32_t *bot_level) {
    if (!is_host(context)) {
        return;
    }
    const Grid grid = arrange(context, area);
    Ui *ui = context->ui;
    RoomSettings settings = context->plays->state->room.settings;
    uint32_t more_rounds = SDL_max(settings.rounds, 1) - 1;
    bool changed = control_settings(context, id + ID_MODE, area_cut(&area, SIDE_TOP, CONTROL_SIZE, 0), &settings);
    if (ui_choice(ui, id + ID_ROUNDS, grid_cell(grid, ID_ROUNDS), name_rounds(settings).text, &more_rounds,
                  MAX_ROUNDS)) {
        settings.rounds = more_rounds + 1;
        changed = true;
    }
    if (ui_icon_button(ui, id + ID_LOCK, WIDGET_KEY, grid_cell(grid, ID_LOCK),
                       settings.locked ? ART_ICON_LOCKED : ART_ICON_UNLOCKED, settings.locked ? "Locked" : "Open")) {
        settings.locked = !settings.locked;
        changed = true;
    }
    if (changed) {
        play_set_settings(context->plays->shown, settings);
    }
    char level[32];
    text_format(level, sizeof level, "%s bot", bot_level_title((BotLevel)*bot_level));
    ui_choice(ui, id + ID_BOT_LEVEL, grid_cell(grid, ID_BOT_LEVEL), level, bot_level, BOT_LEVEL_COUNT);
    if (ui_icon_button(ui, id + ID_ADD_BOT, WIDGET_KEY, grid_cell(grid, ID_ADD_BOT), ART_ICON_ROBOT, "Add one")) {
        play_add_bot(context->plays->shown, (BotLevel)*bot_level);
    }
}

static void draw_choices(ScreenContext *context, Grid grid) {
    const RoomSettings settings = context->plays->state->room.settings;
    const ScoreText rounds = name_rounds(settings);
    const char *const words[] = {mode_get(settings.mode)->title, rules_latest(settings.rules)->title, rounds.text,
                                 settings.locked ? "Locked" : "Open"};
    for (uint32_t i = 0; i < COUNT_OF(words); i++) {
        const Area cell = grid_cell(grid, i);
        sprite_draw_rounded(context->canvas, cell, 14, COLOUR_PAPER_SHADE);
        label_draw(context->canvas, area_centre(cell),
                   (LabelStyle){.size = 21, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, words[i]);
    }
}

void room_settings_draw(ScreenContext *context, Area area) {
    const Mode *mode = mode_get(context->plays->state->room.settings.mode);
    const Grid grid = arrange(context, area);
    if (!is_host(context)) {
        draw_choices(context, grid);
    }
    area_cut(&area, SIDE_TOP, area_bottom(grid_cell(grid, grid.count - 1)) - area.y, grid.gap);
    picture_note(context, area, picture_mode_icon(mode->id), mode->lesson);
}

bool room_settings_summarise(ScreenContext *context, WidgetId id, Area area) {
    const RoomSettings settings = context->plays->state->room.settings;
    char text[WIDGET_TEXT_CAPACITY];
    text_format(text, sizeof text, "%s · %s · %s", mode_get(settings.mode)->title, rules_latest(settings.rules)->title,
                name_rounds(settings).text);
    return ui_icon_button(context->ui, id, WIDGET_KEY, area,
                          is_host(context) ? ART_ICON_SETTINGS : picture_mode_icon(settings.mode), text);
}
