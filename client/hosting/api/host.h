/* "Host a game", as the rest of the game sees it. A build that cannot host passes no Host. */
#pragma once

#include "client/hosting/api/invitation.h"
#include "common/base/os/file.h"
#include "common/base/time.h"

typedef enum {
    HOST_STOPPED,
    HOST_STARTING, /* on a thread, as it waits for the disk; the fields after `state` are that thread's meanwhile */
    HOST_RUNNING,
} HostState;

typedef struct Host Host;

struct Host {
    /* Starts a stopped server, which keeps its data in "hosted" inside `folder`. */
    void (*start)(Host *host, const Path *folder, const char *name);
    /* Each frame while it runs. Those who search the local network are shown `open_room`, which may be empty. */
    void (*update)(Host *host, bool ask_router, RoomCode open_room, Micros now);

    _Atomic HostState state;
    Error failure;     /* why it stopped instead of starting */
    uint32_t players;  /* on its server, the host included */
    Endpoint endpoint; /* where the host's own client connects */
    Home home;
};
