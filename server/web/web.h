/* The server's read-only HTTP side: pages, JSON, replays, health and metrics. See docs/web.md.
 *
 * It runs on one thread of its own. All it has of the races is a copy of their figures, and all it has of the store
 * is one place in the queue of queries, so the most that visitors can do is keep each other waiting. */
#pragma once

#include "server/gateway/stats.h"
#include "server/http/http_server.h"
#include "server/web/game_address.h"
#include "server/web/health.h"

enum {
    WEB_MAX_CONNECTIONS = 256,
};

typedef struct {
    HttpLimits http;
    Micros store_time; /* for the store to answer a query */
} WebLimits;

/* With no more connections than `open_files` allows, counting the spare ones. */
WebLimits web_default_limits(uint64_t open_files);

typedef struct {
    Address address; /* port 0 takes any free one */
    const char *server_name;
    const char *data_dir;        /* for its free space; may be NULL */
    Log *log;                    /* for its count of dropped lines; likewise */
    const GatewayStats *gateway; /* likewise */
    ServiceStats *service;       /* likewise; it counts its own requests there */
    ServerRole role;
    bool boards_only; /* no health and no metrics */
    StoreQueues store;
    WebLimits limits;
    int64_t (*unix_seconds)(void);
} WebDef;

typedef struct Web Web;

Web *web_start(const WebDef *def, Error *error);

Address web_address(const Web *web);

/* Once at most, if the server has the browser client. Until then the pages have no links to the game. */
void web_set_game(Web *web, const GameAddress *game);

/* For the tick thread, a few times a second. /healthz fails when the calls stop. */
void web_publish(Web *web, const ShardStats *stats, Micros now);

/* Likewise, in a fleet. */
void web_publish_fleet(Web *web, const FleetFigures *fleet);

/* Stop it before the store closes, and destroy it after, since the store may owe it a reply. Both take NULL. */
void web_stop(Web *web);
void web_destroy(Web *web);
