/* When a room's next race begins. No one who is idle can hold it up. */
#pragma once

#include "server/rooms/room.h"

/* Brings `starts_at` up to date, and says whether it has come. */
bool start_timer_is_due(Room *room);

/* Has a public room's countdown begin at its next update. */
void start_timer_skip_gathering(Room *room);
