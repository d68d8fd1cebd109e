/* Sending a player on to the worker that has, or should have, the room that they ask for. */
#pragma once

#include "server/players/player.h"

/* Tells the client where to connect, and ends this connection. */
void transfer_connection(Venue *venue, Connection *connection, WorkerId there);

/* For a player with no seat. False if the join is this worker's to serve. Otherwise they have been refused, or else
 * sent on and left with no connection. */
bool transfer_for_join(Venue *venue, Player *player, const Join *join);
