/* What a room streams during a race. */
#pragma once

#include "server/rooms/room.h"

/* One datagram to each player, which stands alone. */
void snapshots_send(Venue *venue, Room *room);

/* Answers with a page of a bird's accepted input, if there is such a bird. */
void snapshots_send_log(Venue *venue, const Player *player, const LogRequest *request);
