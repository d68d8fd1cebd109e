/* Where the player is among the leaderboards and profiles. It outlasts those screens, so that Back from a profile, a
 * replay or a ghost's race finds the same page. */
#pragma once

#include "client/session/session.h"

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
    bool chose_period; /* the player has, so it is left as it is */

    uint64_t player; /* whose profile is on show */
    char name[NAME_CAPACITY];
    uint64_t run; /* of the board's row that led to it, or 0 */

    Report report; /* that is being made; its reason is yet to be chosen */
    char reported_name[NAME_CAPACITY];
} Browsing;

/* The next one that there is. */
Source browsing_source_after(const Session *session, Source source);

/* Starts at the server if one is known, or else at the hosted game or solo play. */
void browsing_reset(Browsing *browsing, const Session *session);

/* Opens a player's profile, at the present source. */
void browsing_open_profile(Browsing *browsing, Navigator *navigator, PlayerId player, const char *name);

/* Offers to report a player, or one of their runs unless `run` is 0. */
void browsing_open_report(Browsing *browsing, Navigator *navigator, PlayerId player, const char *name, uint64_t run);
