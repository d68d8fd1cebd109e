#include "client/session/series_table.h"

void series_table_make(SeriesTable *table, const PlayState *play) {
    SeriesRow *rows = table->rows;
    table->rounds = play->room.series.rounds;
    table->flown = play->room.series.flown;
    table->count = 0;
    for (uint32_t i = 0; i < play->seat_count; i++) {
        const uint32_t seat = (play->room.own_seat + i) % play->seat_count;
        const SeatInfo *info = &play->seats[seat];
        if (info->status != SEAT_EMPTY && (info->status != SEAT_LEFT || table->flown > 0)) {
            uint32_t at = table->count++;
            for (; at > 0 && rows[at - 1].info.points < info->points; at--) {
                rows[at] = rows[at - 1];
            }
            rows[at] = (SeriesRow){.seat = seat, .info = *info};
        }
    }
    for (uint32_t i = 0; i < table->count; i++) {
        rows[i].place = i > 0 && rows[i].info.points == rows[i - 1].info.points ? rows[i - 1].place : i + 1;
    }
}

bool series_table_is_final(const SeriesTable *table) {
    return table->flown > 0 && table->flown >= table->rounds;
}
