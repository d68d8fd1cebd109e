/* Where the player is among the leaderboards and profiles. It outlasts those screens, so that Back from a profile, a
 * replay or a ghost's race finds the same page and the same row. */
#pragma once

#include "client/play/play.h"
#include "client/ui/ui.h"

typedef enum {
    SOURCE_SERVER,
    SOURCE_HOSTED,
    SOURCE_SOLO,
    SOURCE_COUNT,
} Source;

typedef struct {
    Source source;
    bool may_go_solo; /* if the server is silent, until the player chooses a source */
    BoardQuery query;
    WidgetId board_focus;

    uint64_t player; /* whose profile is on show */
    char name[WIRE_NAME_CAPACITY];
    WidgetId run_focus; /* in the list of runs on a profile, or in that of the kept replays */
} Browsing;
