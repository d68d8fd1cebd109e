/* The choice of mode and rules. The panel grows with the list of modes, until they need pages. */
#include "client/screens/screen.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"

enum {
    ID_MODES = 1,
    ID_RULES = ID_MODES + MODE_COUNT,
    ID_DONE = ID_RULES + RULES_COUNT,
    ID_PAGE,
};

enum {
    HEADING_HEIGHT = 30,
    NARROWEST_CARD = 370,
};

static const struct {
    const char *flown;
    const char *steered;
} RULES_LESSONS[] = {
    [RULES_CLASSIC] = {"Quick, with wide gaps.", "Quick. Spooks patrol."},
    [RULES_CRUISE] = {"Slow and tight. Mind the top.", "Slower, and kind to thumbs."},
    [RULES_WILD] = {"Gates, tunnels, forks and wind.", "The spooks hunt you."},
};
_Static_assert(COUNT_OF(RULES_LESSONS) == RULES_COUNT, "every rule set has a row");

typedef struct {
    Session *session;

    ModeId offered[MODE_COUNT];
    uint32_t count;
    uint32_t page;
} Modes;

typedef struct {
    Page page;
    Grid modes;
    Area heading;
    Area rules;
    Area done;
    Area pager;
} Places;

static Places arrange(const Layout *layout, const Modes *modes) {
    const float gap = layout->gap;
    const float height = layout->upright ? 84 : 92; /* for a lesson of two lines */
    const uint32_t columns = layout->upright ? 1 : 2;
    const uint32_t rows = (modes->count + columns - 1) / columns;
    Places places = {.page = page_fit(layout, 880, (float)rows * (height + gap) + HEADING_HEIGHT + 92 + gap)};
    Area body = places.page.body;
    area_cut(&body, SIDE_BOTTOM, layout->compact ? 0 : gap, 0);
    places.rules = area_cut(&body, SIDE_BOTTOM, columns > 1 ? 76 : 92, 0);
    places.heading = area_cut(&body, SIDE_BOTTOM, HEADING_HEIGHT, gap / 2);
    places.modes = grid_fit(body, columns > 1 ? NARROWEST_CARD : body.width, height, gap);
    Area footer = places.page.footer;
    places.pager = area_cut(&footer, SIDE_RIGHT, modes->count > places.modes.count ? 180 : 0, gap);
    places.done = area_centred(modes->count > places.modes.count ? footer : places.page.footer, 280, footer.height);
    return places;
}

static uint32_t page_end(const Modes *modes, const Places *places) {
    return SDL_min(modes->count, (modes->page + 1) * places->modes.count);
}

static Area mode_area(const Places *places, uint32_t index) {
    return grid_cell(places->modes, index % places->modes.count);
}

static Area rules_area(const Places *places, uint32_t rules) {
    return area_column(places->rules, rules, RULES_COUNT, places->modes.gap);
}

static void enter(const GameParts *parts, void *state) {
    Modes *modes = state;
    modes->session = parts->session;
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < MODE_COUNT; i++) {
        if (!mode_get((ModeId)i)->solo) {
            chosen = i == parts->session->goal.settings.mode ? modes->count : chosen;
            modes->offered[modes->count++] = (ModeId)i;
        }
    }
    modes->page = chosen / arrange(parts->layout, modes).modes.count;
    parts->ui->focus = ID_MODES + chosen;
}

static void update(const ScreenContext *context, void *state) {
    Modes *modes = state;
    const Places places = arrange(context->layout, modes);
    const RoomSettings *settings = &modes->session->goal.settings;
    control_page(context->ui, ID_PAGE, places.pager, modes->count, places.modes.count, &modes->page);
    for (uint32_t i = modes->page * places.modes.count; i < page_end(modes, &places); i++) {
        const Mode *mode = mode_get(modes->offered[i]);
        if (ui_button(context->ui, ID_MODES + i, settings->mode == mode->id ? WIDGET_CHOSEN : WIDGET_CARD,
                      mode_area(&places, i), mode->title)) {
            session_choose_race(modes->session, mode->id, settings->rules);
        }
    }
    for (uint32_t i = 0; i < RULES_COUNT; i++) {
        if (ui_button(context->ui, ID_RULES + i, settings->rules == i ? WIDGET_CHOSEN : WIDGET_CARD,
                      rules_area(&places, i), rules_latest((RulesId)i)->title)) {
            session_choose_race(modes->session, settings->mode, (RulesId)i);
        }
    }
    control_close(context, ID_DONE, places.done, "Done");
}

static void draw(const ScreenContext *context, void *state) {
    const Places places = arrange(context->layout, state);
    ui_draw_panel(context->canvas, places.page.panel, "Choose a race");
    label_draw(context->canvas, (Point){places.heading.x + 6, places.heading.y + 12},
               (LabelStyle){.size = 21, .colour = COLOUR_MUTED}, "Rules");
}

static void draw_card(const ScreenContext *context, Area area, ArtId icon, const char *title, const char *lesson) {
    const bool compact = context->layout->compact;
    area_cut(&area, SIDE_BOTTOM, 11, 0); /* the card's own edge */
    area_cut(&area, SIDE_RIGHT, 10, 0);
    const Area margin = area_cut(&area, SIDE_LEFT, (icon == ART_NONE ? 0 : 54.0F) + (compact ? 14.0F : 28), 0);
    if (icon != ART_NONE) {
        sprite_draw_art(context->canvas, icon, (Point){area_centre(margin).x + 2, area_centre(margin).y + 3},
                        compact ? 1 : 1.1F);
    }
    const Area top = area_cut(&area, SIDE_TOP, compact ? 37 : 39, 0);
    label_draw(context->canvas, (Point){top.x, area_bottom(top) - 14}, (LabelStyle){.size = 25, .colour = COLOUR_INK},
               title);
    ui_draw_paragraph(context->canvas, area, (LabelStyle){.size = compact ? 16 : 18, .colour = COLOUR_MUTED}, lesson);
}

static void decorate(const ScreenContext *context, void *state) {
    const Modes *modes = state;
    const Places places = arrange(context->layout, modes);
    for (uint32_t i = modes->page * places.modes.count; i < page_end(modes, &places); i++) {
        const Mode *mode = mode_get(modes->offered[i]);
        draw_card(context, mode_area(&places, i), picture_mode_icon(mode->id), mode->title, mode->lesson);
    }
    const bool steers = mode_get(modes->session->goal.settings.mode)->steers;
    for (uint32_t i = 0; i < RULES_COUNT; i++) {
        draw_card(context, rules_area(&places, i), ART_NONE, rules_latest((RulesId)i)->title,
                  steers ? RULES_LESSONS[i].steered : RULES_LESSONS[i].flown);
    }
}

const Screen MODES_SCREEN = {
    .name = "modes", .state_size = sizeof(Modes), .enter = enter, .update = update, .draw = draw, .decorate = decorate};
