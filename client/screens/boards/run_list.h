/* Lists of runs, each with a button to watch it and one to race its ghost. */
#pragma once

#include "client/screens/screen_context.h"
#include "client/session/session.h"

enum {
    RUN_LIST_CAPACITY = MODE_COUNT * RULES_COUNT + PROFILE_RECENT_RACES,
    RUN_LIST_SECTIONS = 2,
    RUN_ROW_WIDTH = 370, /* the least, with its buttons */
    RUN_ROW_GAP = 4,
};

typedef enum {
    RUN_USE_NONE,
    RUN_USE_WATCH,
    RUN_USE_RACE,
    RUN_USE_SAVE,
    RUN_USE_COUNT,
} RunUse;

typedef struct {
    ModeId mode;
    RulesId rules;
    Record record; /* or NO_RECORD */
    char note[24];
    bool playable;
    uint64_t run;
} RunLine;

/* Two sections: side by side where there is room, and otherwise on pages of their own. */
typedef struct {
    const char *titles[RUN_LIST_SECTIONS];
    uint32_t counts[RUN_LIST_SECTIONS];
    RunLine lines[RUN_LIST_SECTIONS][RUN_LIST_CAPACITY];
    bool saves; /* each run also has a button to save it */
    uint32_t page;
} RunList;

/* Gives a section a line, with no record, for each ranked mode under each rule set. */
void run_list_lay_modes(RunList *list, uint32_t section);

/* Moves the lines that tell nothing to the end, where they fill the last page and make no more. */
void run_list_put_blanks_last(RunList *list, uint32_t section);

/* Takes ids from `id` up, and turns to the page that has the focus. Returns what the player wants done, and with which
 * line. */
RunUse run_list_update(const ScreenContext *context, WidgetId id, Area area, Area pager, RunList *list,
                       const RunLine **chosen);
void run_list_draw(const ScreenContext *context, Area area, const RunList *list);

/* The part of a row that its buttons leave. */
Area run_row_card(Area row, bool saves);

/* The buttons at a row's right. Each has the id `id` plus its RunUse. */
RunUse run_row_offer(Ui *ui, WidgetId id, Area row, bool saves);

/* A title over a note, and the score at the right. Returns where the note ends. */
Point run_row_draw(Canvas *canvas, Area area, Colour ink, const char *title, const char *note, const char *score);

/* Watches it, or races its ghost. */
void run_list_use(Session *session, const NamedReplay *replay, RunUse use);
