/* Who is in which team, and what the teams score. */
#pragma once

#include "server/rooms/room.h"

/* Shares everyone out evenly, or takes them out of their teams if the room has none. */
void teams_deal(Room *room);

/* Moves a player, unless a race or a series is under way. */
void teams_switch(Player *player, uint32_t team);

/* From the birds that started a round. A team earns their average, times the size of the largest team, so that a small
 * team is at no disadvantage and equal teams earn their sums. */
void teams_score(Room *room, const Standing *standings, uint32_t count);
