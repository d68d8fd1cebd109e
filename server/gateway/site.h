/* What the gateway answers to each HTTP request: the game's page, its files, or leave to open a WebSocket. It reads no
 * socket and keeps no state. */
#pragma once

#include "common/base/os/origin.h"
#include "server/gateway/node_origins.h"
#include "server/gateway/page_files.h"
#include "server/http/response.h"

typedef struct {
    PageFiles page;
    Origin public_url;       /* its host is empty if none was given */
    const char *public_host; /* from --public-address; may be NULL */
    const char *server_name;
    const NodeOrigins *nodes; /* NULL outside a fleet */
} GameSite;

/* Each header is NULL if it was not sent. */
typedef struct {
    const char *path;
    bool secure;
    const char *host;
    const char *origin;
    const char *upgrade;
    const char *websocket_version;
    const char *websocket_key;
} SiteRequest;

/* False, with a status and a complaint, if it is refused. For /ws/N the status is HTTP_SWITCHING and the route N. */
bool site_answer(const GameSite *site, const SiteRequest *request, Response *response);
/* Makes the complaint the body. */
void site_complain(Response *response);
