/* Totals for the web pages, and a player's latest places on daily boards. */
#pragma once

#include "server/store/sqlite/database.h"

/* For nobody, or for one who is not known, it has only the server's total. */
Activity activity_read(Database *database, PlayerId id);
