/* The stretches of the calendar, in UTC, for each of which a schedule starts one season. */
#pragma once

#include "server/settings.h"
#include "server/store/api/seasons.h"

/* The season that the schedule wants at `now`, with its name, as "January 2030". Not for SEASONS_MANUAL. */
SeasonStart season_calendar_at(SeasonSchedule schedule, int64_t now);
