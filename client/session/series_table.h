/* A room's seats in the order of their points. */
#pragma once

#include "client/play/play.h"

typedef struct {
    uint32_t place; /* from 1, and shared by equal points */
    uint32_t seat;
    SeatInfo info;
} SeriesRow;

typedef struct {
    uint32_t rounds;
    uint32_t flown; /* 0 if the room is not in a series, nor at the end of one */
    uint32_t count;
    SeriesRow rows[MAX_SEATS];
} SeriesTable;

/* Among equals the player comes first, so before a series they head the list. */
void series_table_make(SeriesTable *table, const PlayState *play);

bool series_table_is_final(const SeriesTable *table);
