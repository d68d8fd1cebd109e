/* Players who are in a private room but not at the game: they are sat out, and a host hands the role on. */
#pragma once

#include "server/rooms/room.h"

/* Being ready ends it too. */
void absence_sit_out(Player *player, bool out);

/* As a race ends: sits out whoever neither asked for it nor pressed anything in it. */
void absence_sit_out_the_idle(Room *room);

/* Whether a race should wait for the seat's ready mark. Someone who has only just been sat out gets a little time. */
bool absence_awaits(const Room *room, const Seat *seat);

void absence_check_host(Room *room);
