/* The settings screen. Every change takes effect, and is saved, at once. */
#include "client/screens/screen.h"

#include <math.h>

#include "client/screens/controls.h"
#include "common/base/memory.h"

enum {
    ID_LEVELS = 1,
    ID_SWITCHES = 10,
    ID_KEYS = 20,
    ID_RESET = 30,
    ID_IDENTITY,
    ID_BACK,
    ID_SHOW_KEYS,
};

enum {
    LEVEL_STEP = 10,
    NARROWEST_ROW = 360,
};

typedef struct {
    const char *title;
    size_t offset;        /* in Preferences */
    const char *words[2]; /* for a switch: off, on */
    bool desktop_only;
} Row;

#define FIELD(member) .offset = offsetof(Preferences, member)

static const Row LEVELS[] = {
    {"Sounds", FIELD(sound_volume)},
    {"Music", FIELD(music_volume)},
    {"Rival opacity", FIELD(rival_opacity)},
};

static const Row SWITCHES[] = {
    {"Motion", FIELD(reduced_motion), {"Full", "Reduced"}},
    {"Emotes", FIELD(mute_emotes), {"Shown", "Muted"}},
    {"Screen", FIELD(full_screen), {"Window", "Full screen"}, .desktop_only = true},
};

static const char *const KEY_TITLES[BINDING_COUNT] = {
    [BINDING_FLAP] = "Flap",
    [BINDING_SECOND_FLAP] = "Also flap",
    [BINDING_PAUSE] = "Pause",
    [BINDING_NET_STATS] = "Network figures",
};

typedef struct {
    UserData *user;
    bool in_browser;

    bool has_keys;       /* a touch screen in a browser has none to bind */
    bool keys_asked_for; /* in place of the rest, where there is no room for both */
    bool swapping;       /* between the two at the next update, so that no frame mixes them */
    bool listening;      /* for the key to give to `binding` */
    Binding binding;
} Settings;

/* A grid that is not on show has no cells. */
typedef struct {
    Area panel;
    Grid general; /* the levels, and then the switches */
    Grid keys;
    Area divider;
    Area warning;
    Area back;
    Area show_keys;
    Area identity;
} Places;

static bool is_offered(const Settings *settings, const Row *row) {
    return !row->desktop_only || !settings->in_browser;
}

/* How many rows stand before this switch. */
static uint32_t row_of_switch(const Settings *settings, size_t index) {
    uint32_t row = COUNT_OF(LEVELS);
    for (size_t i = 0; i < index; i++) {
        row += is_offered(settings, &SWITCHES[i]) ? 1 : 0;
    }
    return row;
}

static Places arrange(const Layout *layout, const Settings *settings) {
    const float gap = layout->gap;
    const bool both = settings->has_keys && !layout->compact;
    const uint32_t columns = layout->compact && !layout->upright ? 2 : 1;
    const uint32_t rows = (row_of_switch(settings, COUNT_OF(SWITCHES)) + columns - 1) / columns;
    const float warning = settings->user->preferences.writable ? 0 : 30;
    Page page = page_fit(layout, both || columns > 1 ? 1020 : 520, (float)rows * (CONTROL_SIZE + 16) + warning);
    Places places = {.panel = page.panel, .warning = area_cut(&page.body, SIDE_BOTTOM, warning, 0)};
    area_cut(&page.body, SIDE_TOP, 4, 0);
    if (both) {
        places.divider = area_centred(page.body, 3, page.body.height - 16);
        const Area right = area_cut(&page.body, SIDE_RIGHT, page.body.width * 0.45F, page.body.width * 0.1F);
        places.keys = grid_fit(right, right.width, CONTROL_SIZE, 16);
    }
    const Grid rest = grid_fit(page.body, columns > 1 ? NARROWEST_ROW : page.body.width, CONTROL_SIZE, 16);
    *(!both && settings->keys_asked_for ? &places.keys : &places.general) = rest;
    const float width = page.footer.width;
    places.back = area_cut(&page.footer, SIDE_LEFT, fminf(width * 0.28F, 200), gap);
    places.identity = area_cut(&page.footer, SIDE_RIGHT, width * 0.45F - (both ? 0 : gap), gap);
    if (settings->has_keys && !both && !settings->keys_asked_for) {
        places.show_keys = area_cut(&page.footer, SIDE_RIGHT, 200, 0);
    }
    return places;
}

/* A row's control is at its right, and its title takes the rest. */
static Area control_area(Grid grid, size_t row) {
    Area cell = grid_cell(grid, (uint32_t)row);
    return area_cut(&cell, SIDE_RIGHT, cell.width * (grid.columns > 1 ? 0.5F : 0.54F), 0);
}

static void enter(const GameParts *parts, void *state) {
    Settings *settings = state;
    settings->user = parts->user;
    settings->in_browser = parts->options->browser != NULL;
    settings->has_keys = !settings->in_browser || parts->ui->input->device != DEVICE_TOUCH;
}

static bool update_level(Ui *ui, const Settings *settings, Grid grid, size_t row) {
    uint32_t *level = (uint32_t *)((char *)&settings->user->preferences + LEVELS[row].offset);
    const uint32_t before = (*level + LEVEL_STEP / 2) / LEVEL_STEP;
    const uint32_t count = 100 / LEVEL_STEP + 1;
    uint32_t step = before;
    char text[8];
    text_format(text, sizeof text, "%u%%", *level);
    ui_choice(ui, ID_LEVELS + (WidgetId)row, control_area(grid, row), text, &step, count);
    /* Choices go round, but one step down from silence must not be full volume. */
    if (step != before + 1 && step + 1 != before) {
        return false;
    }
    *level = step * LEVEL_STEP;
    return true;
}

static bool update_switch(Ui *ui, const Settings *settings, Grid grid, size_t row) {
    bool *on = (bool *)((char *)&settings->user->preferences + SWITCHES[row].offset);
    uint32_t value = *on ? 1 : 0;
    const bool changed = ui_choice(ui, ID_SWITCHES + (WidgetId)row, control_area(grid, row_of_switch(settings, row)),
                                   SWITCHES[row].words[value], &value, 2);
    *on = value == 1;
    return changed;
}

/* Any press ends the wait, and the widgets do not get it: so a pad or a finger can back out. */
static bool take_key(Ui *ui, Settings *settings) {
    const Input *input = ui->input;
    ui->unused = 0;
    settings->listening = !input->any_key;
    return bindings_set(&settings->user->preferences.bindings, settings->binding, input->key);
}

static bool update_keys(Ui *ui, Grid grid, Settings *settings) {
    Bindings *bindings = &settings->user->preferences.bindings;
    for (uint32_t i = 0; i < BINDING_COUNT; i++) {
        const bool waiting = settings->listening && settings->binding == i;
        if (ui_button(ui, ID_KEYS + i, WIDGET_KEY, control_area(grid, i),
                      waiting ? "Press a key" : input_key_name(bindings->keys[i]).text)) {
            settings->listening = true;
            settings->binding = (Binding)i;
        }
    }
    const bool reset = ui_button(ui, ID_RESET, WIDGET_BUTTON, control_area(grid, BINDING_COUNT), "Reset keys");
    *bindings = reset ? bindings_default() : *bindings;
    return reset;
}

static bool update_general(Ui *ui, const Settings *settings, Grid grid) {
    bool changed = false;
    for (size_t i = 0; i < COUNT_OF(LEVELS); i++) {
        changed = update_level(ui, settings, grid, i) || changed;
    }
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++) {
        changed = (is_offered(settings, &SWITCHES[i]) && update_switch(ui, settings, grid, i)) || changed;
    }
    return changed;
}

static void update(const ScreenContext *context, void *state) {
    Settings *settings = state;
    settings->keys_asked_for = settings->keys_asked_for != settings->swapping;
    const Places places = arrange(context->layout, settings);
    const bool listened = settings->listening;
    bool changed = listened && take_key(context->ui, settings);
    changed = (places.general.count > 0 && update_general(context->ui, settings, places.general)) || changed;
    changed = (places.keys.count > 0 && update_keys(context->ui, places.keys, settings)) || changed;
    settings->swapping =
        places.show_keys.width > 0 && ui_button(context->ui, ID_SHOW_KEYS, WIDGET_KEY, places.show_keys, "Keys");
    if (ui_icon_button(context->ui, ID_IDENTITY, WIDGET_BUTTON, places.identity, ART_ICON_KEY,
                       places.divider.width > 0 ? "Identity: export or import" : "Identity")) {
        navigator_open(context->navigator, SCREEN_IDENTITY);
    }
    if (control_back(context->ui, ID_BACK, places.back, "Back") && !listened) {
        settings->swapping = places.general.count == 0;
        if (!settings->swapping) {
            navigator_back(context->navigator);
        }
    }
    if (changed) {
        userdata_save_preferences(settings->user);
    }
}

static void draw_title(Canvas *canvas, Grid grid, size_t row, const char *title) {
    Area cell = grid_cell(grid, (uint32_t)row);
    area_cut(&cell, SIDE_LEFT, row % grid.columns > 0 ? 14 : 0, 0); /* away from the control on its left */
    const LabelStyle style = {.size = canvas->layout.compact ? 21 : 24,
                              .colour = COLOUR_INK,
                              .max_width = control_area(grid, row).x - cell.x - 4};
    label_draw(canvas, (Point){cell.x, area_centre(cell).y - 3}, style, title);
}

static void draw(const ScreenContext *context, void *state) {
    const Settings *settings = state;
    const Places places = arrange(context->layout, settings);
    const bool general = places.general.count > 0;
    Canvas *canvas = context->canvas;
    ui_draw_panel(canvas, places.panel, general ? "Settings" : "Keys");
    canvas_fill(canvas, places.divider, COLOUR_PAPER_SHADE);
    for (size_t i = 0; i < COUNT_OF(LEVELS) && general; i++) {
        draw_title(canvas, places.general, i, LEVELS[i].title);
    }
    for (size_t i = 0; i < COUNT_OF(SWITCHES) && general; i++) {
        if (is_offered(settings, &SWITCHES[i])) {
            draw_title(canvas, places.general, row_of_switch(settings, i), SWITCHES[i].title);
        }
    }
    for (size_t i = 0; i < BINDING_COUNT && places.keys.count > 0; i++) {
        draw_title(canvas, places.keys, i, KEY_TITLES[i]);
    }
    if (!settings->user->preferences.writable) {
        ui_draw_paragraph(canvas, places.warning, (LabelStyle){.size = 20, .colour = COLOUR_BAD, .align = ALIGN_CENTRE},
                          "Not saved: settings.ini could not be read.");
    }
}

const Screen SETTINGS_SCREEN = {
    .name = "settings", .state_size = sizeof(Settings), .enter = enter, .update = update, .draw = draw};
