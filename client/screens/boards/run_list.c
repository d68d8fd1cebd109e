#include "client/screens/boards/run_list.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/ui/scoring.h"
#include "common/sim/mode.h"

enum {
    LEFT = 124,
    COLUMN_WIDTH = 504,
    COLUMN_PITCH = 528,
    BUTTONS_WIDTH = 102,
    GAP = 6,
};

void run_list_lay_modes(RunList *list, uint32_t column) {
    uint32_t count = 0;
    for (uint32_t mode = 0; mode < MODE_COUNT; mode++) {
        for (uint32_t rules = 0; rules < RULES_COUNT && !mode_get((ModeId)mode)->solo; rules++) {
            list->lines[column][count++] =
                (RunLine){.mode = (ModeId)mode, .rules = (RulesId)rules, .record = NO_RECORD};
        }
    }
    list->counts[column] = count;
}

RunUse run_list_offer(ScreenContext *context, WidgetId id, Area area) {
    area.width = (area.width - GAP) / 2;
    const bool watch = ui_icon_button(context->ui, id, WIDGET_CHIP, area, ART_ICON_WATCH, "Watch");
    area.x += area.width + GAP;
    if (ui_icon_button(context->ui, id + 1, WIDGET_CHIP, area, ART_ICON_GHOST, "Race")) {
        return RUN_USE_RACE;
    }
    return watch ? RUN_USE_WATCH : RUN_USE_NONE;
}

static Area line_area(const RunList *list, uint32_t column, uint32_t row) {
    return (Area){LEFT + (float)column * COLUMN_PITCH, list->top + (float)row * list->pitch,
                  COLUMN_WIDTH - BUTTONS_WIDTH - GAP, list->pitch - 5};
}

RunUse run_list_update(ScreenContext *context, WidgetId id, RunList *list, const RunLine **chosen) {
    RunUse wanted = RUN_USE_NONE;
    control_page(context, id++, (Area){336, 582, 150, 60}, SDL_max(list->counts[0], list->counts[1]), RUN_LIST_ROWS,
                 &list->page);
    const uint32_t first = list->page * RUN_LIST_ROWS;
    for (uint32_t column = 0; column < RUN_LIST_COLUMNS; column++) {
        for (uint32_t row = 0; row < RUN_LIST_ROWS && first + row < list->counts[column]; row++) {
            const RunLine *line = &list->lines[column][first + row];
            const Area area = line_area(list, column, row);
            const Area buttons = {area.x + area.width + GAP, area.y, BUTTONS_WIDTH, area.height};
            const RunUse use = line->playable
                                   ? run_list_offer(context, id + (column * RUN_LIST_ROWS + row) * RUN_BUTTONS, buttons)
                                   : RUN_USE_NONE;
            if (use != RUN_USE_NONE) {
                wanted = use;
                *chosen = line;
            }
        }
    }
    return wanted;
}

static void draw_line(Canvas *canvas, const RunLine *line, Area area) {
    const bool flown = line->record != NO_RECORD;
    const Colour ink = flown ? COLOUR_INK : COLOUR_MUTED;
    const float y = area_centre(area).y;
    const float right = area.x + area.width - 12;
    sprite_draw_art(canvas, picture_mode_icon(line->mode), (Point){area.x + 22, y}, 0.55F);
    label_format(canvas, (Point){area.x + 44, y}, (LabelStyle){.size = 18, .colour = ink}, "%s · %s",
                 mode_get(line->mode)->title, rules_latest(line->rules)->title);
    label_draw(canvas, (Point){right, y}, (LabelStyle){.size = 21, .colour = ink, .align = ALIGN_RIGHT},
               flown ? scoring_format(line->mode, line->record).text : "–");
    label_draw(canvas, (Point){area.x + 204, y}, (LabelStyle){.size = 14, .colour = COLOUR_MUTED}, line->note);
}

/* The buttons are too small for words, so the words stand over them. */
static void draw_heading(Canvas *canvas, const char *title, Area first) {
    const LabelStyle small = {.size = 14, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE};
    const float right = first.x + COLUMN_WIDTH;
    label_draw(canvas, (Point){first.x + 6, first.y - 18}, (LabelStyle){.size = 21, .colour = COLOUR_INK}, title);
    label_draw(canvas, (Point){right - 78, first.y - 15}, small, "Watch");
    label_draw(canvas, (Point){right - 24, first.y - 15}, small, "Race");
}

void run_list_draw(ScreenContext *context, const RunList *list) {
    for (uint32_t column = 0; column < RUN_LIST_COLUMNS; column++) {
        draw_heading(context->canvas, list->titles[column], line_area(list, column, 0));
        for (uint32_t row = 0; row < RUN_LIST_ROWS; row++) {
            const uint32_t index = list->page * RUN_LIST_ROWS + row;
            const Area area = line_area(list, column, row);
            const bool listed = index < list->counts[column];
            const RunLine *line = &list->lines[column][listed ? index : 0];
            sprite_draw_rounded(context->canvas, area, 12,
                                colour_faded(COLOUR_PAPER_SHADE, listed && line->record != NO_RECORD ? 1 : 0.4F));
            if (listed) {
                draw_line(context->canvas, line, area);
            }
        }
    }
}

void run_list_use(ScreenContext *context, const NamedReplay *replay, RunUse use) {
    if (use == RUN_USE_WATCH) {
        session_watch(context->session, replay);
    } else if (use == RUN_USE_RACE) {
        session_race_ghost(context->session, replay);
    }
}
