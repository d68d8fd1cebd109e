/* A series: several races in one room, with points by place. */
#pragma once

#include "common/model/key.h"
#include "common/model/room.h"

/* Someone who has points and no seat: they get the points back if they return before the series ends. */
typedef struct {
    PlayerId player;
    uint32_t points;
} Absentee;

typedef struct {
    uint32_t rounds_flown;
    Absentee *absentees;
    uint32_t absentee_count;
} Series;

void series_reset(Series *series);
void series_keep_points(Series *series, PlayerId player, uint32_t points);
uint32_t series_take_points(Series *series, PlayerId player);
