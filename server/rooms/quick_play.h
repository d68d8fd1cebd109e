/* Which public room a player is put in. People come before bots. */
#pragma once

#include "server/rooms/room.h"

/* Whether it is a public room between races, of this mode and rules. */
bool quick_play_is_waiting(const Room *room, RoomSettings settings);

/* The fullest room whose race has yet to start; or else, unless the player wants to fly at once, the fullest that is in
 * flight. NULL if there is neither. */
Room *quick_play_find(Room *const *rooms, uint32_t count, const Join *join);

/* How many people these rooms hold for quick play of this mode and rules. */
uint32_t quick_play_count(Room *const *rooms, uint32_t count, RoomSettings settings);

/* Enters a seated player in their room's first race that has yet to start. A countdown begins again for them. */
void quick_play_enter(Player *player);
