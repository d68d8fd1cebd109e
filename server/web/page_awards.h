/* The parts of a player's page that show their progress. */
#pragma once

#include "server/web/request.h"

/* As a <dd>. */
void page_add_tier(Response *response, const PlayerProfile *profile);

/* With the Daily streak. */
void page_add_medals(Response *response, const Awards *awards, int64_t now);

void page_add_achievements(Response *response, const PlayerProfile *profile);
