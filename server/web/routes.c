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

typedef struct {
    const char *path; /* without a last slash, so the front page's is empty; one that has it takes all below it */
    bool (*serve)(const Request *request, Response *response);
    bool for_operator;
} Route;

static const Route ROUTES[] = {
    {"", page_board, false},
    {"/player/", page_player, false},
    {"/search", page_search, false},
    {"/seasons", page_seasons, false},
    {"/leaderboard.csv", download_board, false},
    {"/replay/", serve_replay, false},
    {"/assets/", serve_asset, false},
    {"/api/leaderboard", api_leaderboard, false},
    {"/api/player/", api_player, false},
    {"/api/search", api_search, false},
    {"/api/seasons", api_seasons, false},
    {"/api/status", api_status, false},
    {"/healthz", monitoring_health, true},
    {"/readyz", monitoring_readiness, true},
    {"/metrics", monitoring_metrics, true},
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
            return (route->for_operator && request.boards_only ? serve_nothing : route->serve)(&request, response);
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
