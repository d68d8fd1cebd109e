/* A screen's question to a server's store, and what it shows while there is no answer. The leaderboards and the
 * profiles share it. */
#pragma once

#include "client/screens/boards/run_list.h"

typedef struct {
    void (*ask)(Game *game);
    bool asked;
    RefusalReason reason;
    char refusal[WIRE_TEXT_CAPACITY];
    RunUse fetching; /* what will be done with the replay that is on its way */
} Inquiry;

/* Starts at the server if one is known, or else at the hosted game or solo play. */
void inquiry_choose_source(Game *game);

/* Puts the source's Play on show, and asks it. */
void inquiry_ask(Game *game, Inquiry *inquiry);

void inquiry_hear(Game *game, Inquiry *inquiry, const PlayEvent *event);

/* When the answer comes, puts the focus back on a row, once, unless the player has moved it meanwhile. */
void inquiry_restore_focus(Game *game, WidgetId *kept);

/* Declares Try again and, with `may_switch`, the button that changes the source. They take `id` and the next. */
void inquiry_update(Game *game, Inquiry *inquiry, WidgetId id, bool may_switch);

/* Fetches a stored run, and then watches it or races its ghost. */
void inquiry_use_run(Game *game, Inquiry *inquiry, uint64_t run, RunUse use);

/* In place of an answer: what went wrong, that it is awaited, or `nothing` if the store had nothing to tell. */
void inquiry_draw_absence(Game *game, const Inquiry *inquiry, bool answered, const char *nothing);
