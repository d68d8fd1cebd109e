#include "client/screens/boards/run_list.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/session/party_words.h"
#include "client/ui/scoring.h"
#include "common/sim/mode.h"

enum {
    HEADING_HEIGHT = 30,
    ICON_WIDTH = 48,
    NARROW_CARD = 220,   /* has no room for an icon */
    NARROW_CAPTION = 280 /* has no room for the score beside the title */
};

/* How a list falls into pages, in an area of the present size. */
typedef struct {
    Area columns[RUN_LIST_SECTIONS];
    uint32_t rows;
    uint32_t first_pages[RUN_LIST_SECTIONS];
    uint32_t end_pages[RUN_LIST_SECTIONS];
} Paging;

void run_list_lay_modes(RunList *list, uint32_t section) {
    uint32_t count = 0;
    for (uint32_t mode = 0; mode < MODE_COUNT; mode++) {
        for (uint32_t rules = 0; rules < RULES_COUNT && !mode_get((ModeId)mode)->solo; rules++) {
            list->lines[section][count++] =
                (RunLine){.mode = (ModeId)mode, .rules = (RulesId)rules, .record = NO_RECORD};
        }
    }
    list->counts[section] = count;
}

static bool is_blank(const RunLine *line) {
    return line->record == NO_RECORD && line->note[0] == '\0' && !line->playable;
}

void run_list_put_blanks_last(RunList *list, uint32_t section) {
    RunLine *lines = list->lines[section];
    for (uint32_t i = 1; i < list->counts[section]; i++) {
        for (uint32_t at = i; at > 0 && is_blank(&lines[at - 1]) && !is_blank(&lines[at]); at--) {
            const RunLine blank = lines[at - 1];
            lines[at - 1] = lines[at];
            lines[at] = blank;
        }
    }
}

/* One at least. */
static uint32_t count_pages(const RunList *list, uint32_t section, uint32_t rows) {
    uint32_t last = SDL_max(list->counts[section], 1) - 1;
    while (last > 0 && is_blank(&list->lines[section][last])) {
        last--;
    }
    return last / rows + 1;
}

static RunUse last_use(bool saves) {
    return saves ? RUN_USE_SAVE : RUN_USE_RACE;
}

Area run_row_card(Area row, bool saves) {
    row.width -= (float)last_use(saves) * (row.height + RUN_ROW_GAP);
    return row;
}

RunUse run_row_offer(Ui *ui, WidgetId id, Area row, bool saves) {
    static const struct {
        ArtId icon;
        const char *text;
    } BUTTONS[RUN_USE_COUNT] = {[RUN_USE_WATCH] = {ART_ICON_WATCH, "Watch"},
                                [RUN_USE_RACE] = {ART_ICON_GHOST, "Race"},
                                [RUN_USE_SAVE] = {ART_ICON_FILM, "Save"}};
    RunUse wanted = RUN_USE_NONE;
    area_cut(&row, SIDE_LEFT, run_row_card(row, saves).width, RUN_ROW_GAP);
    for (RunUse use = RUN_USE_WATCH; use <= last_use(saves); use++) {
        if (ui_icon_button(ui, id + use, WIDGET_TILE, area_cut(&row, SIDE_LEFT, row.height, RUN_ROW_GAP),
                           BUTTONS[use].icon, BUTTONS[use].text)) {
            wanted = use;
        }
    }
    return wanted;
}

Point run_row_draw(Canvas *canvas, Area area, Colour ink, const char *title, const char *note, const char *score) {
    const bool narrow = area.width < NARROW_CAPTION;
    const float middle = area_centre(area).y;
    const LabelStyle small = {.size = 14, .colour = COLOUR_MUTED};
    const LabelStyle figure = {.size = narrow ? 18 : 21, .colour = ink, .align = ALIGN_RIGHT};
    const float room = area.width - 12 - (narrow ? 0 : label_width(canvas, score, figure.size) + 8);
    label_draw(canvas, (Point){area.x, middle - (narrow || note[0] != '\0' ? 11.0F : 0)},
               (LabelStyle){.size = figure.size, .colour = ink, .max_width = room}, title);
    label_draw(canvas, (Point){area.x, middle + 13}, small, note);
    label_draw(canvas, (Point){area_right(area) - 12, middle + (narrow ? 12.0F : 0)}, figure, score);
    return (Point){area.x + label_width(canvas, note, small.size), middle + 13};
}

static Grid rows_of(Area column) {
    area_cut(&column, SIDE_TOP, HEADING_HEIGHT, 0);
    return grid_fit(column, column.width, CONTROL_SIZE, RUN_ROW_GAP);
}

static Paging paging_of(const Layout *layout, Area area, const RunList *list) {
    const bool abreast = area.width >= RUN_LIST_SECTIONS * RUN_ROW_WIDTH;
    Paging paging = {.rows = rows_of(area).count};
    for (uint32_t i = 0; i < RUN_LIST_SECTIONS; i++) {
        paging.columns[i] = abreast ? area_column(area, i, RUN_LIST_SECTIONS, 2 * layout->gap) : area;
        paging.first_pages[i] = abreast || i == 0 ? 0 : paging.end_pages[i - 1];
        paging.end_pages[i] = paging.first_pages[i] + count_pages(list, i, paging.rows);
    }
    return paging;
}

/* The section's first line on this page, if it has a place there. */
static bool find_first_line(const Paging *paging, uint32_t section, uint32_t page, uint32_t *first) {
    const bool abreast = paging->first_pages[RUN_LIST_SECTIONS - 1] == 0;
    *first = (page - paging->first_pages[section]) * paging->rows;
    return abreast || (page >= paging->first_pages[section] && page < paging->end_pages[section]);
}

RunUse run_list_update(const ScreenContext *context, WidgetId id, Area area, Area pager, RunList *list,
                       const RunLine **chosen) {
    const Paging paging = paging_of(context->layout, area, list);
    if (context->ui->focus > id) {
        const uint32_t focused = (context->ui->focus - id) / RUN_USE_COUNT;
        list->page = paging.first_pages[focused / RUN_LIST_CAPACITY] + focused % RUN_LIST_CAPACITY / paging.rows;
    }
    control_page(context->ui, id, pager, SDL_max(paging.end_pages[0], paging.end_pages[1]), 1, &list->page);
    RunUse wanted = RUN_USE_NONE;
    for (uint32_t section = 0; section < RUN_LIST_SECTIONS; section++) {
        uint32_t first = 0;
        const uint32_t count = find_first_line(&paging, section, list->page, &first) ? list->counts[section] : 0;
        for (uint32_t i = first; i < count && i < first + paging.rows; i++) {
            const RunLine *line = &list->lines[section][i];
            const Area row = grid_cell(rows_of(paging.columns[section]), i - first);
            const WidgetId row_id = id + (section * RUN_LIST_CAPACITY + i) * RUN_USE_COUNT;
            const RunUse use = line->playable ? run_row_offer(context->ui, row_id, row, list->saves) : RUN_USE_NONE;
            if (use != RUN_USE_NONE) {
                wanted = use;
                *chosen = line;
            }
        }
    }
    return wanted;
}

static void draw_line(Canvas *canvas, const RunLine *line, Area row, bool saves) {
    const bool flown = line->record != NO_RECORD;
    const bool has_icon = run_row_card(row, saves).width >= NARROW_CARD;
    Area card = line->playable ? run_row_card(row, saves) : row;
    const PartyText title = party_kind_words((RaceKind){line->mode, line->rules});
    sprite_draw_rounded(canvas, card, 12, colour_faded(COLOUR_PAPER_SHADE, flown ? 1 : 0.4F));
    const Area margin = area_cut(&card, SIDE_LEFT, has_icon ? ICON_WIDTH : 12, 0);
    if (has_icon) {
        sprite_draw_art(canvas, picture_mode_icon(line->mode), area_centre(margin), 0.65F);
    }
    run_row_draw(canvas, card, flown ? COLOUR_INK : COLOUR_MUTED, title.text, line->note,
                 flown ? scoring_format(line->mode, line->record).text : "–");
}

void run_list_draw(const ScreenContext *context, Area area, const RunList *list) {
    const Paging paging = paging_of(context->layout, area, list);
    for (uint32_t section = 0; section < RUN_LIST_SECTIONS; section++) {
        const Area column = paging.columns[section];
        uint32_t first = 0;
        if (!find_first_line(&paging, section, list->page, &first)) {
            continue;
        }
        label_draw(context->canvas, (Point){column.x + 6, column.y + 12},
                   (LabelStyle){.size = 21, .colour = COLOUR_INK}, list->titles[section]);
        for (uint32_t i = first; i < first + paging.rows; i++) {
            const Area row = grid_cell(rows_of(column), i - first);
            if (i < list->counts[section]) {
                draw_line(context->canvas, &list->lines[section][i], row, list->saves);
            } else {
                sprite_draw_rounded(context->canvas, row, 12, colour_faded(COLOUR_PAPER_SHADE, 0.4F));
            }
        }
    }
}

void run_list_use(Session *session, const NamedReplay *replay, RunUse use) {
    if (use == RUN_USE_WATCH) {
        session_watch(session, replay);
    } else if (use == RUN_USE_RACE) {
        session_race_ghost(session, replay);
    }
}
