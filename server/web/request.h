/* An HTTP request with all that its handler may look at, and the words by which addresses name things. */
#pragma once

#include "common/base/os/origin.h"
#include "server/gateway/stats.h"
#include "server/store/api/calendar.h"
#include "server/web/health.h"
#include "server/web/store_client.h"

typedef struct {
    const char *path;
    const char *rest; /* of the path, after its route's part */
    /* The value of ?name=, or NULL. */
    const char *(*parameter)(void *connection, const char *name);
    void *connection;

    const char *server_name;
    const char *data_dir;        /* may be NULL */
    Log *log;                    /* likewise */
    const GatewayStats *gateway; /* likewise */
    const ServiceStats *service; /* likewise */
    bool boards_only;
    OriginText game; /* where this visitor can play; empty if nowhere */
    int64_t now;     /* Unix seconds */
    HealthReport report;
    StoreClient *store;
} Request;

enum {
    USUAL_ROWS = 25,
};

/* These read what people type in any letter case, and refuse `response` in words that say what would do. */
bool request_board(const Request *request, BoardChoice *choice, Response *response);
bool request_player(const Request *request, PlayerId *player, Response *response);
bool request_search(const Request *request, SearchQuery *query, Response *response);
bool request_run(const Request *request, uint64_t *run, Response *response);

typedef struct {
    char text[64];
} Word;

Word day_word(int64_t now, uint32_t days_ago);
Word player_word(PlayerId player);

/* A place on a board, for `after` and `before`. It holds all that orders a row, so it outlasts the row's run. */
Word place_word(const PageStart *place, uint32_t season);
Word replay_path(uint64_t run);
