/* An honest room that races on while a test attacks its server. */
#pragma once

#include "tests/scenario/rogue.h"

#define ROGUE_IP IPV4(203, 0, 113, 1) /* 203.0.113.1, of a range kept for examples */

/* Starts the server, and returns when its two players, the world's first, are flying. */
void honest_room_start(World *world);

/* Finishes the race, and fails the test if either noticed anything. */
void honest_room_check(World *world);
