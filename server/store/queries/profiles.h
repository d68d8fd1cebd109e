/* Reads a player's profile. */
#pragma once

#include "common/model/key.h"
#include "common/model/player_profile.h"
#include "server/store/sqlite/database.h"

/* False if there is no such player. `now` fixes the day of the daily modes. */
bool profiles_read(Database *database, PlayerId id, const PublicKey *asker, int64_t now, PlayerProfile *profile);
