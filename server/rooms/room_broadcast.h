/* Telling a room's players what has changed in it, by reliable messages. Changes are gathered until the room's next
 * update, so a crowd that joins at once costs a few pages and not a message each. */
#pragma once

#include "server/rooms/room.h"

void room_broadcast_changes(Room *room);

/* At once, to everyone in the room. */
void room_broadcast_emote(const Player *from, Emote emote);

/* The results of the room's last race, to one player or, with NULL, to all. */
void room_broadcast_results(const Room *room, const Player *only);
