/* The seasons. A run belongs to the one in which it was stored, as told by its id, so no change of the clock can move
 * a run into another season or reopen one that has ended.
 *
 * Starting a season touches no player. Each player's row says which season its rating is of: it is softened as it is
 * read, and is put away as that season's final rating when the player next races. */
#pragma once

#include "server/store/sqlite/database.h"
#include "server/store/tables/rating.h"

/* The current season's number, or 0 if none was ever started. */
uint32_t seasons_current(Database *database);

/* 0 for a run from before the first. */
uint32_t seasons_of_run(Database *database, int64_t run);

/* Number 0 asks for the current one. All zeroes if there is no such season. */
Season seasons_read(Database *database, uint32_t number);

SeasonReceipt seasons_start(Database *database, const SeasonStart *start);

/* With that player's ratings. Player 0 has none. */
SeasonList seasons_list(Database *database, int64_t player);

/* The player's rating in a season, and their rated races in it. Zeroes if they had none. */
ShownRating seasons_rating(Database *database, int64_t player, uint32_t season);

/* A rating after so many seasons have started. Each takes it halfway back to a newcomer's. */
Rating seasons_soften(Rating rating, uint32_t seasons);

/* Keeps the rating in the player's row as its season's final one, and puts `softened` there for the current season. */
void seasons_carry_over(Database *database, int64_t player, Rating softened);
