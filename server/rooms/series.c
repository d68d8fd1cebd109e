#include "server/rooms/series.h"

#include <stdlib.h>

#include "common/base/memory.h"

void series_reset(Series *series) {
    free(series->absentees);
    *series = (Series){0};
}

/* Only those who flew have points, so the list is bounded by the rounds times the birds. */
void series_keep_points(Series *series, PlayerId player, uint32_t points) {
    if (points > 0 && player != 0) {
        const uint32_t count = series->absentee_count++;
        series->absentees = memory_grow(series->absentees, count, count + 1, sizeof *series->absentees);
        series->absentees[count] = (Absentee){player, points};
    }
}

uint32_t series_take_points(Series *series, PlayerId player) {
    for (uint32_t i = 0; i < series->absentee_count; i++) {
        if (series->absentees[i].player == player) {
            const uint32_t points = series->absentees[i].points;
            series->absentees[i] = series->absentees[--series->absentee_count];
            return points;
        }
    }
    return 0;
}
