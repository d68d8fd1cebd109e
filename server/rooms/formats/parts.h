/* The formats, and the parts of them that several share. For this folder's own use. */
#pragma once

#include "server/rooms/formats/format.h"

extern const Format ONE_MODE_FORMAT;
extern const Format PLAYLIST_FORMAT;
extern const Format SHUFFLE_FORMAT;
extern const Format VOTE_FORMAT;
extern const Format KNOCKOUT_FORMAT;

uint32_t plan_chosen_mode(Planning *planning, RaceKind kinds[MAX_BALLOT]);
uint32_t length_as_chosen(const RoomSettings *settings);
void score_by_place(const FlownRound *round, SeriesInfo *series);

/* A random mode that is not among the bits of `dealt`, which it joins, under random rules. When all have been dealt,
 * it starts again, and never with the mode that it ended on. */
RaceKind shuffle_deal(Random *random, uint32_t *dealt);
