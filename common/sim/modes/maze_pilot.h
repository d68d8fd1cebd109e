/* The autopilot in a maze. On entering each tile it heads for the nearest pellet that it can reach before any spook.
 * The less its skill, the more often its attention lapses, and the bird runs on unsteered. */
#pragma once

#include "common/sim/autopilot.h"

Press maze_pilot_press(Autopilot *pilot, const Run *run, const Course *course);
