/* "Host a game": the real server on a thread of the game's, on real UDP, for friends to connect to. */
#pragma once

#include "common/base/address.h"

typedef struct Hosting Hosting;

/* Listens on `address`, or on any free port if its port is taken. Its data is kept in "hosted" inside `folder`. */
Hosting *hosting_start(const char *folder, Address address, const char *name, Error *error);

/* Tells the players and stores their runs. */
void hosting_stop(Hosting *hosting);

/* Where the host's own client connects. Give that client no folder: this key is not worth remembering, and another
 * server may have the same address tomorrow. */
Endpoint hosting_own_endpoint(const Hosting *hosting);

/* Where others on the same network connect. False if this machine is on none. */
bool hosting_public_endpoint(const Hosting *hosting, Endpoint *endpoint);
