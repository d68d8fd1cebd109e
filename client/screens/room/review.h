/* What a race came to for the player: their place in it, in its series or against a ghost, and the words for that. */
#pragma once

#include "client/session/series_table.h"
#include "client/session/session.h"

typedef struct {
    uint32_t own_row;
    Standing own;
    const SeriesTable *table;
    uint32_t own_table_row;

    bool is_duel;
    SeriesRow duel[2]; /* the player and a ghost, the better first */
    Record duel_records[2];

    char title[64];
    bool has_winner; /* someone scored, in the race or in the series that it ends */
    bool won;
} Review;

/* Fills a zeroed review from the results on show. It keeps `series`. */
void review_make(Review *review, const PlayState *play, const SeriesTable *series, const GhostRace *ghost);

bool review_in_series(const Review *review);
