/* A read-only HTTP server on a thread of its own: libmicrohttpd, within limits. The boards' port has one, and so has
 * the gateway's. All its callbacks come on that thread. */
#pragma once

#include "server/http/response.h"
#include "server/http/stats.h"
#include "server/http/visitors.h"

enum {
    HTTP_MAX_REQUEST_BYTES = 32 << 10,
};

typedef struct {
    const char *path;
    Ip ip;       /* the visitor's own, as far as the trusted proxies tell it */
    bool secure; /* a trusted proxy says that the visitor came by HTTPS */
    Micros now;
    void *connection;
} HttpRequest;

/* Each is NULL if the request has none. */
const char *http_header(void *connection, const char *name);
const char *http_parameter(void *connection, const char *name);

/* A connection that has become a WebSocket. Any one thread may use its descriptor. */
typedef struct {
    int descriptor;
    Ip ip;
    uint32_t route; /* as its response gave it */
    void *handle;
} HttpUpgrade;

/* Closes it. For the server's thread, or for any once that has been stopped. */
void http_upgrade_close(const HttpUpgrade *upgrade);

typedef struct {
    Address address; /* port 0 takes any free one */
    HttpLimits limits;
    HttpStats *stats;  /* where it counts; may be NULL */
    uint32_t upgrades; /* how many may be open, besides the connections of `limits` */
    /* If the request has already been refused, `response` has the status and the complaint, and needs only a body. */
    void (*answer)(void *context, const HttpRequest *request, Response *response);
    /* Takes a connection that was answered with HTTP_SWITCHING. */
    void (*adopt)(void *context, const HttpUpgrade *upgrade);
    /* Called at least twice a second. */
    void (*tend)(void *context, Micros now);
    void *context;
} HttpServerDef;

typedef struct HttpServer HttpServer;

HttpServer *http_server_start(const HttpServerDef *def, Error *error);
Address http_server_address(const HttpServer *server);
/* No callback comes after this. */
void http_server_stop(HttpServer *server);
/* Once it has stopped, and all its upgrades are closed. */
void http_server_destroy(HttpServer *server);
