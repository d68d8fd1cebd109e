/* A screen's question to a server's store, and what it shows while there is no answer. The leaderboards and the
 * profiles share it. */
#pragma once

#include "client/screens/boards/board_page.h"
#include "client/screens/boards/run_list.h"
#include "client/screens/browsing.h"

typedef struct BoardRequest BoardRequest;

/* Sends the question to the Play on show. */
typedef void Ask(const BoardRequest *request);

struct BoardRequest {
    Session *session;
    Browsing *browsing;
    Ask *ask;
    bool asked;
    RefusalReason reason;
    char refusal[WIRE_TEXT_CAPACITY];
    RunUse fetching; /* what will be done with the replay that is on its way */
};

/* Both put the source's Play on show, and ask it. */
void board_request_open(BoardRequest *request, Session *session, Browsing *browsing, Ask *ask);
void board_request_repeat(BoardRequest *request);

/* Whether an answer in that Play's state is to this question, and still holds. */
bool board_request_is_live(const BoardRequest *request);

void board_request_hear(Notice *notice, BoardRequest *request, const PlayEvent *event);

/* When the answer comes, puts the focus back on a row, once, unless the player has moved it meanwhile. */
void board_request_restore_focus(const ScreenContext *context);

/* Declares Try again in the page's body and, with `may_switch`, the button that changes the source. They take `id` and
 * the next. */
void board_request_update(const ScreenContext *context, BoardRequest *request, WidgetId id, const BoardPage *page,
                          bool may_switch);

/* Fetches a stored run, and then watches it or races its ghost. */
void board_request_use_run(BoardRequest *request, uint64_t run, RunUse use);

/* In place of an answer: what went wrong, that it is awaited, or `nothing` if the store had nothing to tell. */
void board_request_draw_absence(Canvas *canvas, const BoardRequest *request, Area body, bool answered,
                                const char *nothing);
