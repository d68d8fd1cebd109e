/* The lobby's list of who is in the room, with the player's button for sitting out, and the host's for removing others.
 */
#pragma once

#include "client/screens/browsing.h"
#include "client/screens/screen_context.h"
#include "client/session/session_events.h"

enum {
    SEAT_LIST_IDS = 2 + 2 * MAX_SEATS,
};

typedef struct {
    const Plays *plays;
    const SeatEmote *emotes; /* by seat */
    Browsing *browsing;      /* for a seat's profile */

    SeriesTable table;
    uint32_t page;
    PlayerId doomed; /* whom one more press would kick */
    Grid slots;
    Area caption; /* what is left under the slots */
} SeatList;

/* Fills `area` with as many seats as fit, using the ids from `id` up. True if the host has just removed someone. */
bool seat_list_update(const ScreenContext *context, SeatList *list, WidgetId id, Area area);

/* Why a seat is not flying, in a word or two; or empty. */
const char *seat_list_state(const SeatInfo *seat);

/* Under the widgets, and over them. */
void seat_list_draw(Canvas *canvas, const SeatList *list);
void seat_list_decorate(const ScreenContext *context, const SeatList *list);
