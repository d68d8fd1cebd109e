/* What the server's store has to tell: receipts, boards, profiles and replays. A question is asked again on each new
 * connection until it has been answered. */
#pragma once

#include "client/play/connection/uplink.h"
#include "client/play/race/ghosts.h"
#include "client/play/state/play_events.h"

typedef struct {
    bool board;
    BoardQuery board_query;
    uint64_t replay;  /* a run, or 0 */
    PlayerId profile; /* or 0 */
} PendingRequests;

typedef struct {
    PlayState *state;
    PlayEvents *events;
    Uplink *uplink;
    GhostSet *ghosts;
    PendingRequests pending;
    uint8_t *download; /* the replay that is arriving */
    NamedReplay *fetched;
} StoreQueries;

void store_queries_free(StoreQueries *queries);

void store_queries_ask_board(StoreQueries *queries, BoardQuery query);
void store_queries_ask_profile(StoreQueries *queries, PlayerId player);
void store_queries_ask_replay(StoreQueries *queries, uint64_t run);

/* On a daily course, fetches the day's best runs and the player's own as ghosts. */
void store_queries_begin_race(StoreQueries *queries);

/* Takes every message, and passes over those that are not its business. */
void store_queries_hear(StoreQueries *queries, const Message *message);
