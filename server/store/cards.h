/* Reads a player's card. */
#pragma once

#include "common/base/key.h"
#include "common/sim/card.h"
#include "server/store/database.h"

/* False if there is no such player. `now` fixes the day of the daily modes. */
bool cards_read(Database *database, PlayerId id, int64_t now, PlayerCard *card);
