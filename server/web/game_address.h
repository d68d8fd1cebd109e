/* Where a visitor of these pages finds the game, which is on another port and may be under another name. */
#pragma once

#include "common/base/os/origin.h"

typedef struct {
    Origin public_url;       /* its host is empty if the operator gave none */
    Endpoint public_address; /* likewise; its port is the page's, as seen from outside */
    Address listening;       /* the gateway's */
} GameAddress;

typedef struct {
    Ip pages_ip;      /* that these pages listen on */
    const char *host; /* the request's Host header, or NULL */
    bool proxied;
} Visit;

/* Empty if this visitor has no way to the game that the server knows of. */
OriginText game_address_for(const GameAddress *game, const Visit *visit);
