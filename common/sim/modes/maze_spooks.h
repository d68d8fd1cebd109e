/* How the spooks of a maze find their way. A spook chooses at each tile's centre, and never turns back. */
#pragma once

#include "common/sim/run.h"

Speed maze_spook_speed(const Rules *rules);

/* Whether those that are awake are hunting on that tick, rather than keeping to their routes. */
bool maze_spooks_hunt(const Rules *rules, Tick tick);

void maze_spooks_start(MazeRun *maze);
void maze_spooks_move(Run *run, const Course *course);
void maze_spook_send_home(MazeRun *maze, SpookId id);
