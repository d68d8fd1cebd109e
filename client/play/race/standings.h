/* Gathers every bird of a race for drawing, in the order of the standings. */
#pragma once

#include "client/play/race/racing.h"

void standings_frame(const Racing *racing, RaceFrame *frame);
