#include "client/session/series_table.h"

#include "common/model/party.h"

static void rank_teams(SeriesTable *table, const PlayState *play) {
    TeamRow *teams = table->teams;
    table->team_count = party_teams(&play->room.settings);
    for (uint32_t i = 0; i < table->team_count; i++) {
        TeamRow row = {.team = i + 1, .points = play->room.series.team_points[i]};
        for (const SeatInfo *seat = play->seats; seat < play->seats + play->seat_count; seat++) {
            row.birds += seat->team == row.team && seat->status != SEAT_LEFT ? 1 : 0;
        }
        uint32_t at = i;
        for (; at > 0 && teams[at - 1].points < row.points; at--) {
            teams[at] = teams[at - 1];
        }
        teams[at] = row;
    }
    for (uint32_t i = 0; i < table->team_count; i++) {
        teams[i].place = i > 0 && teams[i].points == teams[i - 1].points ? teams[i - 1].place : i + 1;
    }
}

void series_table_make(SeriesTable *table, const PlayState *play) {
    SeriesRow *rows = table->rows;
    table->rounds = play->room.series.rounds;
    table->flown = play->room.series.flown;
    table->cup = format_info(play->room.settings.format)->eliminates;
    rank_teams(table, play);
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

uint32_t series_table_find(const SeriesTable *table, uint32_t seat) {
    uint32_t index = 0;
    while (index < table->count && table->rows[index].seat != seat) {
        index++;
    }
    return index;
}

uint32_t series_table_paged(uint32_t index, uint32_t own, uint32_t page_size) {
    const uint32_t last = page_size - 1;
    if (last == 0 || index < last || index > own) {
        return index;
    }
    return index == last ? own : index - 1;
}

bool series_table_is_final(const SeriesTable *table) {
    return table->flown > 0 && table->flown >= table->rounds;
}
