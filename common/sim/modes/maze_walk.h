/* A bird's motion in a maze, with no knowledge of pellets or spooks. */
#pragma once

#include "common/sim/run.h"

/* Takes a press, if there is one, and moves one tick. False if the bird stood still. */
bool maze_walk(Run *run, const Course *course, Press press);
