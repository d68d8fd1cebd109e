/* The server's own birds. They are always marked as bots, and their runs are not kept. */
#pragma once

#include "server/rooms/room.h"

/* Adds or removes bots so that, with `people`, a public race has its number of birds. */
void bots_top_up(Venue *venue, Room *room, uint32_t people);
