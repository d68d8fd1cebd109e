/* The server's own birds. They are always marked as bots, and their runs are not kept. */
#pragma once

#include "server/rooms/room.h"

/* False if the room has as many birds as a race can hold. */
bool bots_add(Room *room, BotLevel level);

/* Removes the newest until no more than `most` are left. */
void bots_make_way(Room *room, uint32_t most);

/* Adds or removes bots so that, with `people`, a public race has its number of birds. */
void bots_top_up(Room *room, uint32_t people);
