/* A room's races: who enters, on which course, and what follows the last bird's end. */
#pragma once

#include "server/rooms/room.h"

/* If this is one of the room's ticks: starts a race that is due, tells the players what has changed, and steps and
 * streams a race that is on. */
void rounds_update(Room *room);
