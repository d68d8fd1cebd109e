/* A room's seats and its teams, in the order of their points. */
#pragma once

#include "client/play/play.h"

typedef struct {
    uint32_t place; /* from 1, and shared by equal points */
    uint32_t seat;
    SeatInfo info;
} SeriesRow;

typedef struct {
    uint32_t place;
    uint32_t team;
    uint32_t points;
    uint32_t birds;
} TeamRow;

typedef struct {
    bool cup;
    uint32_t rounds;
    uint32_t flown; /* 0 if the room is not in a series, nor at the end of one */
    uint32_t count;
    SeriesRow rows[MAX_SEATS];
    uint32_t team_count;
    TeamRow teams[MAX_TEAMS];
} SeriesTable;

/* Among equals the player comes first, so before a series they head the list. Those who have left a series stay. */
void series_table_make(SeriesTable *table, const PlayState *play);

bool series_table_is_final(const SeriesTable *table);

/* The index of a seat's row, or `count` if it has none. */
uint32_t series_table_find(const SeriesTable *table, uint32_t seat);

/* Which row a paged list shows at `index`, so that its first page has both the leaders and the row `own`. */
uint32_t series_table_paged(uint32_t index, uint32_t own, uint32_t page_size);
