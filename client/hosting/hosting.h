/* "Host a game": the real server on a thread of the game's, on real UDP, for friends to connect to. */
#pragma once

#include "client/play/connection/invite.h"

typedef struct Hosting Hosting;

/* Listens on `address`. If its port is taken, it tries the next few, where a search would still find it, and then any.
 * Its data is kept in "hosted" inside `folder`. */
Hosting *hosting_start(const char *folder, Address address, const char *name, Error *error);

/* Tells the players and stores their runs. */
void hosting_stop(Hosting *hosting);

/* Where the host's own client connects. Give that client no folder: this key is not worth remembering, and another
 * server may have the same address tomorrow. */
Endpoint hosting_own_endpoint(const Hosting *hosting);

/* The room that those who search the local network are shown. An empty code shows none. */
void hosting_show_room(Hosting *hosting, RoomCode code);
