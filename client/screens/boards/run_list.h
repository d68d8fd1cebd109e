/* Lists of runs, each with a button to watch it and one to race its ghost. */
#pragma once

#include "client/screens/screen.h"

enum {
    RUN_LIST_ROWS = 8, /* on a page */
    RUN_LIST_CAPACITY = MODE_COUNT * RULES_COUNT + PROFILE_RECENT_RACES,
    RUN_LIST_COLUMNS = 2,
    RUN_BUTTONS = 2, /* the ids that a run takes */
};

typedef enum {
    RUN_USE_NONE,
    RUN_USE_WATCH,
    RUN_USE_RACE,
} RunUse;

typedef struct {
    ModeId mode;
    RulesId rules;
    Record record; /* or NO_RECORD */
    char note[24];
    bool playable;
    uint64_t run;
} RunLine;

/* Two columns, side by side. */
typedef struct {
    float top;
    float pitch;
    const char *titles[RUN_LIST_COLUMNS];
    uint32_t counts[RUN_LIST_COLUMNS];
    RunLine lines[RUN_LIST_COLUMNS][RUN_LIST_CAPACITY];
    uint32_t page;
} RunList;

/* Gives a column a line, with no record, for each ranked mode under each rule set. */
void run_list_lay_modes(RunList *list, uint32_t column);

/* The two buttons, which share `area`. */
RunUse run_list_offer(ScreenContext *context, WidgetId id, Area area);

/* Takes ids from `id` up. Returns what the player wants done, and with which line. */
RunUse run_list_update(ScreenContext *context, WidgetId id, RunList *list, const RunLine **chosen);
void run_list_draw(ScreenContext *context, const RunList *list);

void run_list_use(ScreenContext *context, const NamedReplay *replay, RunUse use);
