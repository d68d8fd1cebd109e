#include "server/web/web.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/web/routes.h"

struct Web {
    WebDef def;
    HttpServer *http;
    HealthMonitor health;
    StoreClient store;
    GameAddress game;
    atomic_bool has_game; /* `game` is written, and may be read */
};

WebLimits web_default_limits(uint64_t open_files) {
    return (WebLimits){.http = http_default_limits(WEB_MAX_CONNECTIONS, open_files), .store_time = SECONDS(2)};
}

static OriginText game_origin(const Web *web, const HttpRequest *request) {
    const Visit visit = {.pages_ip = web->def.address.ip,
                         .host = http_header(request->connection, "Host"),
                         .proxied = http_header(request->connection, "X-Forwarded-For") != NULL};
    return web->has_game ? game_address_for(&web->game, &visit) : (OriginText){""};
}

static void answer(void *context, const HttpRequest *request, Response *response) {
    Web *web = context;
    response_header(response, "Content-Security-Policy",
                    "default-src 'none'; style-src 'self'; img-src 'self'; font-src 'self'; "
                    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'");
    routes_answer((Request){.path = request->path,
                            .parameter = http_parameter,
                            .connection = request->connection,
                            .server_name = web->def.server_name,
                            .now = web->def.unix_seconds(),
                            .data_dir = web->def.data_dir,
                            .log = web->def.log,
                            .gateway = web->def.gateway,
                            .service = web->def.service,
                            .boards_only = web->def.boards_only,
                            .game = game_origin(web, request),
                            .report = health_take(&web->health, request->now),
                            .store = &web->store},
                  response);
}

static void tend(void *context, Micros now) {
    health_take(&((Web *)context)->health, now);
}

Web *web_start(const WebDef *def, Error *error) {
    Web *web = memory_new(1, sizeof *web);
    web->def = *def;
    web->health = health_create(def->store, clock_now());
    web->health.fleet.role = def->role;
    web->store = store_client_create(def->store.queries, def->limits.store_time);
    HttpStats *stats =
        def->service != NULL ? &def->service->http[def->boards_only ? SIDE_PUBLIC : SIDE_OPERATOR] : NULL;
    web->http = http_server_start(&(HttpServerDef){.address = def->address,
                                                   .limits = def->limits.http,
                                                   .stats = stats,
                                                   .answer = answer,
                                                   .tend = tend,
                                                   .context = web},
                                  error);
    if (web->http == NULL) {
        web_destroy(web);
        return NULL;
    }
    return web;
}

Address web_address(const Web *web) {
    return http_server_address(web->http);
}

void web_set_game(Web *web, const GameAddress *game) {
    web->game = *game;
    web->has_game = true;
}

void web_publish(Web *web, const ShardStats *stats, Micros now) {
    health_publish(&web->health, stats, now);
}

void web_publish_fleet(Web *web, const FleetFigures *fleet) {
    health_publish_fleet(&web->health, fleet);
}

void web_stop(Web *web) {
    if (web != NULL) {
        http_server_stop(web->http);
        http_server_destroy(web->http);
    }
}

void web_destroy(Web *web) {
    if (web != NULL) {
        store_client_destroy(&web->store);
        health_destroy(&web->health);
        free(web);
    }
}
