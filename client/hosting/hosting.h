/* A Host that runs the real server and its gateway on threads of the game's, and asks the router for their ports. */
#pragma once

#include "client/hosting/api/host.h"
#include "common/base/os/socket.h"

/* Once started it listens on `address`. If that port is taken, it tries the next few, where a search would still find
 * it, and then any. The browser client is read from the folder that FLAPRACE_PAGE names, or else from where it is
 * installed. */
Host *hosting_create(Network *network, Address address);

/* Tells the players and stores their runs. */
void hosting_destroy(Host *host);
