/* Stores a closed race: its runs' places, and what it does to wins, ratings, awards and friends. */
#pragma once

#include "server/store/sqlite/database.h"

/* Saving a race that is already there changes nothing. */
RaceReceipt races_save(Database *database, const RaceRecord *race);
