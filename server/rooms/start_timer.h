/* When a room's next race begins. No one who is idle can hold it up. */
#pragma once

#include "server/rooms/room.h"

/* Brings `starts_at` up to date, and says whether it has come. */
bool start_timer_is_due(Room *room);

/* Whether a newcomer to this public room would be in a countdown as soon as in a new one. */
bool start_timer_is_prompt(const Room *room);
