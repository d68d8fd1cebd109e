/* The choice of mode and rules. The panel grows with the list of modes. */
#include "client/screens/screen.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"

enum {
    ID_MODES = 1,
    ID_RULES = ID_MODES + MODE_COUNT,
    ID_DONE = ID_RULES + RULES_COUNT,
    LEFT = 200,
    WIDTH = 880,
    CARD_HEIGHT = 76,
    CARD_PITCH = 86,
};

static const char *const RULES_LESSONS[] = {
    [RULES_CLASSIC] = "Quick, with wide gaps.",
    [RULES_CRUISE] = "Slow and tight. Mind the ceiling.",
};
_Static_assert(COUNT_OF(RULES_LESSONS) == RULES_COUNT, "every rule set has a row");

/* How many of the modes before this one are on offer. */
static float row_of(uint32_t mode) {
    float row = 0;
    for (uint32_t i = 0; i < mode; i++) {
        row += mode_get((ModeId)i)->solo ? 0 : 1;
    }
    return row;
}

static Area panel_area(void) {
    const float height = row_of(MODE_COUNT) * CARD_PITCH + 282;
    return (Area){LEFT - 40, (STAGE_HEIGHT - height) / 2 + 10, WIDTH + 80, height};
}

static Area mode_area(uint32_t mode) {
    return (Area){LEFT, panel_area().y + 52 + row_of(mode) * CARD_PITCH, WIDTH, CARD_HEIGHT};
}

static Area rules_area(uint32_t rules) {
    const float pitch = (WIDTH + 16.0F) / RULES_COUNT;
    return (Area){LEFT + (float)rules * pitch, mode_area(MODE_COUNT).y + 36, pitch - 16, CARD_HEIGHT};
}

static void enter(ScreenContext *context, void *state) {
    (void)state;
    context->ui->focus = ID_MODES + context->session->goal.settings.mode;
}

static void update(ScreenContext *context, void *state) {
    (void)state;
    RoomSettings *settings = &context->session->goal.settings;
    for (uint32_t i = 0; i < MODE_COUNT; i++) {
        const Mode *mode = mode_get((ModeId)i);
        if (!mode->solo && ui_button(context->ui, ID_MODES + i, settings->mode == i ? WIDGET_CHOSEN : WIDGET_CARD,
                                     mode_area(i), mode->title)) {
            settings->mode = (ModeId)i;
        }
    }
    for (uint32_t i = 0; i < RULES_COUNT; i++) {
        if (ui_button(context->ui, ID_RULES + i, settings->rules == i ? WIDGET_CHOSEN : WIDGET_CARD, rules_area(i),
                      rules_latest((RulesId)i)->title)) {
            settings->rules = (RulesId)i;
        }
    }
    if (control_back(context, ID_DONE, (Area){STAGE_MIDDLE - 140, rules_area(0).y + 94, 280, 62}, "Done")) {
        navigator_back(context->navigator);
    }
}

static void draw(ScreenContext *context, void *state) {
    (void)state;
    picture_backdrop(context);
    ui_draw_panel(context->canvas, panel_area(), "Choose a race");
    label_draw(context->canvas, (Point){LEFT + 6, rules_area(0).y - 22},
               (LabelStyle){.size = 21, .colour = COLOUR_MUTED}, "How it flies");
}

static void draw_card(Canvas *canvas, Area area, const char *title, const char *lesson) {
    label_draw(canvas, (Point){area.x + 24, area.y + 25}, (LabelStyle){.size = 25, .colour = COLOUR_INK}, title);
    label_draw(canvas, (Point){area.x + 24, area.y + 52},
               (LabelStyle){.size = 18, .colour = COLOUR_MUTED, .max_width = area.width - 48}, lesson);
}

static void decorate(ScreenContext *context, void *state) {
    (void)state;
    for (uint32_t i = 0; i < MODE_COUNT; i++) {
        const Mode *mode = mode_get((ModeId)i);
        if (!mode->solo) {
            const Area area = mode_area(i);
            sprite_draw_art(context->canvas, picture_mode_icon(mode->id), (Point){area.x + 44, area.y + 37}, 1.1F);
            draw_card(context->canvas, (Area){area.x + 62, area.y, area.width - 62, area.height}, mode->title,
                      mode->lesson);
        }
    }
    for (uint32_t i = 0; i < RULES_COUNT; i++) {
        draw_card(context->canvas, rules_area(i), rules_latest((RulesId)i)->title, RULES_LESSONS[i]);
    }
}

const Screen MODES_SCREEN = {.name = "modes", .enter = enter, .update = update, .draw = draw, .decorate = decorate};
