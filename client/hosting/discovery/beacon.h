/* Tells searchers on the local network the code of a hosted game's room. It is a network for that game's server to
 * listen on: the machine's own, with the searches taken out and answered. */
#pragma once

#include "client/hosting/discovery/nearby.h"

typedef struct Beacon Beacon;

/* `list_interfaces` says which addresses are nearby. Nobody else is told the code. */
Beacon *beacon_create(Network *inner, const char *name, Interfaces (*list_interfaces)(void));

/* After its sockets are closed. */
void beacon_destroy(Beacon *beacon);

Network *beacon_network(Beacon *beacon);

/* From any thread. An empty code says that no room is open. */
void beacon_show_room(Beacon *beacon, RoomCode code);
