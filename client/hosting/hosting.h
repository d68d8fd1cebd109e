/* A Host that runs the real server on a thread of the game's, and asks the router for its port. */
#pragma once

#include "client/hosting/api/host.h"
#include "common/base/os/socket.h"

/* Once started it listens on `address`. If that port is taken, it tries the next few, where a search would still find
 * it, and then any. */
Host *hosting_create(Network *network, Address address);

/* Tells the players and stores their runs. */
void hosting_destroy(Host *host);
