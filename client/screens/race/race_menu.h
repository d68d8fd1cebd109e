/* The buttons that lie over a race: for a bird that is out, for a retry, for the pause, and the one in the corner. */
#pragma once

#include "client/screens/screen_context.h"
#include "client/session/plays.h"

typedef enum {
    CHOICE_NONE,
    CHOICE_WATCH,
    CHOICE_AGAIN,
    CHOICE_PRACTISE,
    CHOICE_RESUME,
    CHOICE_LEAVE,
    CHOICE_COUNT,
} RaceChoice;

typedef enum {
    MENU_NONE,
    MENU_FALLEN,
    MENU_RETRY,
    MENU_PAUSE,
    MENU_COUNT,
} RaceMenu;

/* Declares the menu's buttons, and returns the one that was pressed. */
RaceChoice race_menu_offer(const ScreenContext *context, const Plays *plays, RaceMenu menu);

/* Pauses a solo race, and gives any other up. Only a pointer can use it, since every key that would also flaps. */
bool race_menu_offer_corner(const ScreenContext *context, const Plays *plays, bool confirming);

/* What goes with the buttons. */
void race_menu_draw(const ScreenContext *context, const Plays *plays, RaceMenu menu, const RaceFrame *frame);

/* Draws every button in every state, while the canvas is prewarming. */
void race_menu_prewarm(const ScreenContext *context, const Plays *plays);
