/* "Host a game", as the rest of the game sees it. A build that cannot host passes no Host. */
#pragma once

#include "client/hosting/api/invitation.h"
#include "common/base/time.h"

typedef struct Host Host;

struct Host {
    /* Starts the server, which keeps its data in "hosted" inside `folder`. */
    bool (*start)(Host *host, const char *folder, const char *name, Error *error);
    /* Each frame while it runs. Those who search the local network are shown `open_room`, which may be empty. */
    void (*update)(Host *host, bool ask_router, RoomCode open_room, Micros now);

    bool running;
    Endpoint endpoint; /* where the host's own client connects */
    Home home;
};
