/* Players' reports of names and runs. A report is deleted with the player whom it is about. */
#pragma once

#include "server/store/sqlite/database.h"

/* To repeat a report that is still open changes nothing, and does not count against the limit. */
ReportOutcome reports_add(Database *database, PlayerId reporter, const Report *report, int64_t now);

/* Returns how many were open. */
uint32_t reports_close(Database *database, ReportChoice choice);

/* The latest about a player, closed ones included; or for player 0, the oldest that are open. */
ReportList reports_list(Database *database, PlayerId player);
