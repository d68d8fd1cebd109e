/* A room's races: who enters, on which course, and what follows the last bird's end. */
#pragma once

#include "server/rooms/room.h"

/* Whether the seat would have a bird if a race began now. */
bool round_would_enter(const Seat *seat);

void round_begin(Venue *venue, Room *room);

/* Steps the race and streams it, and when it is over gives out points and results and returns to the lobby. */
void round_update(Venue *venue, Room *room);

/* Some rounds of a series have been flown, and more are to come. */
bool round_is_mid_series(const Room *room);
void round_reset_series(Room *room);
