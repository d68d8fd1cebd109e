#include "server/web/routes.h"

#include <inttypes.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/web/api.h"
#include "server/web/assets.h"
#include "server/web/download.h"
#include "server/web/monitoring.h"
#include "server/web/page.h"
#include "server/web/page_seasons.h"

static bool serve_replay(const Request *request, Response *response) {
    uint64_t run = 0;
    if (!request_run(request, &run, response) || !store_client_replay(request->store, run, response)) {
        return false;
    }
    response->type = "application/octet-stream";
    response_header(response, "Content-Disposition", "attachment; filename=\"flaprace-%" PRIu64 ".flap\"", run);
    return true;
}

static bool serve_nothing(const Request *request, Response *response) {
    (void)request;
    return REFUSE(response, HTTP_NOT_FOUND, "There is nothing at this address.");
}

static bool serve_asset(const Request *request, Response *response) {
    for (const Asset *asset = ASSETS; asset < ASSETS + ASSET_COUNT; asset++) {
        if (text_same(request->rest, asset->name)) {
            response->type = asset->type;
            response->caching = CACHE_FOR_AN_HOUR;
            response_bytes(response, asset->bytes, asset->size);
            return true;
        }
    }
    return serve_nothing(request, response);
}

typedef enum {
    ROUTE_BOARDS, /* it reads the database */
    ROUTE_PUBLIC,
    ROUTE_OPERATOR,
} RouteKind;

typedef struct {
    const char *path; /* without a last slash, so the front page's is empty; one that has it takes all below it */
    bool (*serve)(const Request *request, Response *response);
    RouteKind kind;
} Route;

static const Route ROUTES[] = {
    {"", page_board, ROUTE_BOARDS},
    {"/player/", page_player, ROUTE_BOARDS},
    {"/search", page_search, ROUTE_BOARDS},
    {"/seasons", page_seasons, ROUTE_BOARDS},
    {"/leaderboard.csv", download_board, ROUTE_BOARDS},
    {"/replay/", serve_replay, ROUTE_BOARDS},
    {"/assets/", serve_asset, ROUTE_PUBLIC},
    {"/api/leaderboard", api_leaderboard, ROUTE_BOARDS},
    {"/api/player/", api_player, ROUTE_BOARDS},
    {"/api/search", api_search, ROUTE_BOARDS},
    {"/api/seasons", api_seasons, ROUTE_BOARDS},
    {"/api/status", api_status, ROUTE_PUBLIC},
    {"/healthz", monitoring_health, ROUTE_OPERATOR},
    {"/readyz", monitoring_readiness, ROUTE_OPERATOR},
    {"/metrics", monitoring_metrics, ROUTE_OPERATOR},
};

static bool serve(Request request, Response *response) {
    char path[128];
    if (!text_trim(path, sizeof path, request.path)) {
        return serve_nothing(&request, response);
    }
    const size_t length = strlen(path);
    if (length > 0 && path[length - 1] == '/') {
        path[length - 1] = '\0';
    }
    for (const Route *route = ROUTES; route < ROUTES + COUNT_OF(ROUTES); route++) {
        const size_t size = strlen(route->path);
        const bool takes_rest = size > 0 && route->path[size - 1] == '/';
        if (takes_rest ? text_starts_with(path, route->path) : text_same(path, route->path)) {
            request.rest = path + size;
            if (route->kind == ROUTE_BOARDS && request.report.fleet.role == ROLE_GAME) {
                return REFUSE(response, HTTP_NOT_FOUND,
                              "This is one game node of a fleet. Its records service has the boards.");
            }
            const bool withheld = route->kind == ROUTE_OPERATOR && request.boards_only;
            return withheld ? serve_nothing(&request, response) : route->serve(&request, response);
        }
    }
    return serve_nothing(&request, response);
}

void routes_answer(Request request, Response *response) {
    if (response->status == HTTP_OK && serve(request, response)) {
        return;
    }
    text_make_printable(response->complaint.text);
    (text_starts_with(request.path, "/api/") ? api_complain : page_complain)(&request, response);
}
