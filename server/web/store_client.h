/* The web side's questions to the store. It has one in the store's queue at most, so however many visitors there are,
 * a player's own query never waits behind more than one of theirs. It belongs to one thread. */
#pragma once

#include "server/http/response.h"
#include "server/store/api/records.h"

enum {
    STANDINGS_MAX_ROWS = 100,
};

typedef struct {
    Queue *queries;
    Queue *replies;
    Micros patience;
    bool unanswered; /* the store has outlasted our patience, and still has that question */
} StoreClient;

typedef struct {
    BoardQuery query;
    uint32_t limit;  /* up to STANDINGS_MAX_ROWS */
    PageStart start; /* a page before a place is still full near the top, and one at a player has a few rows above */
} BoardChoice;

typedef struct {
    uint32_t players; /* on the whole board */
    uint32_t count;
    bool earlier; /* there are rows above these */
    bool more;    /* and below */
    Season season;
    uint32_t season_count;
    BoardRow rows[STANDINGS_MAX_ROWS];
} Standings;

typedef struct {
    PlayerProfile profile;
    Activity activity;
    SeasonList seasons; /* the caller frees its items */
} PlayerSummary;

PageStart page_start_at(PageStartKind kind, const BoardRow *row);

StoreClient store_client_create(Queue *queries, Micros patience);

/* Only once the store has closed, since it may owe a reply. */
void store_client_destroy(StoreClient *store);

bool store_client_is_stuck(StoreClient *store);

/* These wait for the answer. Without one, they refuse `response`. */
bool store_client_standings(StoreClient *store, const BoardChoice *choice, int64_t now, Standings *standings,
                            Response *response);
bool store_client_player(StoreClient *store, PlayerId player, int64_t now, PlayerSummary *summary, Response *response);
bool store_client_activity(StoreClient *store, PlayerId player, Activity *activity, Response *response);

/* The caller frees the players. */
bool store_client_search(StoreClient *store, const SearchQuery *query, SearchResults *found, Response *response);

/* With the ratings of `player`, unless that is 0. The caller frees the items. */
bool store_client_seasons(StoreClient *store, PlayerId player, SeasonList *seasons, Response *response);

/* Makes the replay the body of `response`. */
bool store_client_replay(StoreClient *store, uint64_t run, Response *response);
