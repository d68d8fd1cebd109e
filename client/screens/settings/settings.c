/* The settings screen. Every change takes effect, and is saved, at once. */
#include "client/screens/screen.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "common/base/memory.h"

enum {
    ID_LEVELS = 1,
    ID_SWITCHES = 10,
    ID_KEYS = 20,
    ID_RESET = 30,
    ID_IDENTITY,
    ID_BACK,
    LEVEL_STEP = 10,
    ROW_TOP = 126,
    ROW_PITCH = 72,
    LEFT_COLUMN = 130,
    RIGHT_COLUMN = 690,
};

typedef struct {
    const char *title;
    size_t offset;        /* in Preferences */
    const char *words[2]; /* for a switch: off, on */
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
    {"Screen", FIELD(full_screen), {"Window", "Full screen"}},
};

static const char *const KEY_TITLES[BINDING_COUNT] = {
    [BINDING_FLAP] = "Flap",
    [BINDING_SECOND_FLAP] = "Also flap",
    [BINDING_PAUSE] = "Pause",
    [BINDING_NET_STATS] = "Network figures",
};

typedef struct {
    bool listening; /* for the key to give to `binding` */
    Binding binding;
} Settings;

static Area row_area(float column, size_t row) {
    return (Area){column + 210, ROW_TOP + (float)row * ROW_PITCH, 250, 58};
}

static bool update_level(ScreenContext *context, size_t row) {
    uint32_t *level = (uint32_t *)((char *)&context->user->preferences + LEVELS[row].offset);
    const uint32_t before = (*level + LEVEL_STEP / 2) / LEVEL_STEP;
    const uint32_t count = 100 / LEVEL_STEP + 1;
    uint32_t step = before;
    char text[8];
    text_format(text, sizeof text, "%u%%", *level);
    ui_choice(context->ui, ID_LEVELS + (WidgetId)row, row_area(LEFT_COLUMN, row), text, &step, count);
    /* Choices go round, but one step down from silence must not be full volume. */
    if (step != before + 1 && step + 1 != before) {
        return false;
    }
    *level = step * LEVEL_STEP;
    return true;
}

static bool update_switch(ScreenContext *context, size_t row) {
    bool *on = (bool *)((char *)&context->user->preferences + SWITCHES[row].offset);
    uint32_t value = *on ? 1 : 0;
    const bool changed =
        ui_choice(context->ui, ID_SWITCHES + (WidgetId)row, row_area(LEFT_COLUMN, COUNT_OF(LEVELS) + row),
                  SWITCHES[row].words[value], &value, 2);
    *on = value == 1;
    return changed;
}

/* Any press ends the wait, and the widgets do not get it: so a pad or a finger can back out. */
static bool take_key(ScreenContext *context, Settings *settings) {
    const Input *input = context->ui->input;
    context->ui->unused = 0;
    settings->listening = !input->any_key;
    return bindings_set(&context->user->preferences.bindings, settings->binding, input->key);
}

static bool update_keys(ScreenContext *context, Settings *settings) {
    Bindings *bindings = &context->user->preferences.bindings;
    for (uint32_t i = 0; i < BINDING_COUNT; i++) {
        const bool waiting = settings->listening && settings->binding == i;
        if (ui_button(context->ui, ID_KEYS + i, WIDGET_KEY, row_area(RIGHT_COLUMN, i),
                      waiting ? "Press a key" : input_key_name(bindings->keys[i]).text)) {
            *settings = (Settings){.listening = true, .binding = (Binding)i};
        }
    }
    const bool reset =
        ui_button(context->ui, ID_RESET, WIDGET_BUTTON, row_area(RIGHT_COLUMN, BINDING_COUNT), "Reset keys");
    *bindings = reset ? bindings_default() : *bindings;
    return reset;
}

static void update(ScreenContext *context, void *state) {
    Settings *settings = state;
    const bool listened = settings->listening;
    bool changed = listened && take_key(context, settings);
    for (size_t i = 0; i < COUNT_OF(LEVELS); i++) {
        changed = update_level(context, i) || changed;
    }
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++) {
        changed = update_switch(context, i) || changed;
    }
    changed = update_keys(context, settings) || changed;
    if (ui_icon_button(context->ui, ID_IDENTITY, WIDGET_BUTTON, (Area){RIGHT_COLUMN, 580, 460, 62}, ART_ICON_KEY,
                       "Identity: export or import")) {
        navigator_open(context->navigator, SCREEN_IDENTITY);
    }
    if (control_back(context, ID_BACK, (Area){LEFT_COLUMN, 580, 200, 62}, "Back") && !listened) {
        navigator_back(context->navigator);
    }
    if (changed) {
        userdata_save_preferences(context->user);
    }
}

static void draw_title(Canvas *canvas, float column, size_t row, const char *title) {
    const LabelStyle style = {.size = 24, .colour = COLOUR_INK, .max_width = 200};
    label_draw(canvas, (Point){column, area_centre(row_area(column, row)).y - 3}, style, title);
}

static void draw(ScreenContext *context, void *state) {
    (void)state;
    Canvas *canvas = context->canvas;
    picture_backdrop(context);
    ui_draw_panel(canvas, (Area){90, 68, 1100, 604}, "Settings");
    canvas_fill(canvas, (Area){STAGE_MIDDLE - 1, ROW_TOP, 3, 418}, COLOUR_PAPER_SHADE);
    for (size_t i = 0; i < COUNT_OF(LEVELS); i++) {
        draw_title(canvas, LEFT_COLUMN, i, LEVELS[i].title);
    }
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++) {
        draw_title(canvas, LEFT_COLUMN, COUNT_OF(LEVELS) + i, SWITCHES[i].title);
    }
    for (size_t i = 0; i < BINDING_COUNT; i++) {
        draw_title(canvas, RIGHT_COLUMN, i, KEY_TITLES[i]);
    }
    if (!context->user->preferences.writable) {
        label_draw(canvas, (Point){RIGHT_COLUMN, 514}, (LabelStyle){.size = 20, .colour = COLOUR_BAD},
                   "Not saved: settings.ini could not be read.");
    }
}

const Screen SETTINGS_SCREEN = {.name = "settings", .state_size = sizeof(Settings), .update = update, .draw = draw};
