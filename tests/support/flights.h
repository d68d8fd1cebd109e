/* Runs that are flown beforehand, for tests that need a replay. */
#pragma once

#include "common/sim/replay.h"

/* Fills in a Feast course and the input that clears it in one lap, and returns the finished run. */
Run fly_cleared_feast(RulesId rules, uint64_t seed, Course *course, InputLog *input);
