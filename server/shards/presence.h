/* Tells players at the menu who is online. An answer costs the same however many are. */
#pragma once

#include "server/rooms/matchmaking.h"

/* Gives the directory a few of this worker's quick players. Call it about once a second. */
void presence_publish(const RoomList *list);

void presence_tell(const RoomList *list, const Player *player);
