/* The load tool's report, on stdout. */
#pragma once

#include "tests/load/flock.h"

void summary_print(const FlockTotals *totals, bool json);
