#include "server/rooms/teams.h"

void teams_deal(Room *room) {
    const uint32_t teams = party_teams(&room->settings);
    uint32_t dealt = 0;
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->info.status != SEAT_EMPTY) {
            seat->info.team = teams > 0 ? 1 + dealt++ % teams : 0;
            room_mark_seat(room, seat);
        }
    }
}

void teams_switch(Player *player, uint32_t team) {
    Room *room = player->room;
    if (room->phase == PHASE_RACE || series_is_live(&room->series)) {
        player_refuse(player, MESSAGE_CHOOSE, REFUSAL_OUT_OF_TURN, "Teams stay as they are until the series is over.");
    } else if (team >= 1 && team <= party_teams(&room->settings)) {
        room_seat_of(player)->info.team = team;
        room_mark_seat(room, room_seat_of(player));
    }
}

void teams_score(Room *room, const Standing *standings, uint32_t count) {
    uint32_t points[1 + MAX_TEAMS] = {0};
    uint32_t birds[1 + MAX_TEAMS] = {0};
    uint32_t largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t team = room->seats[standings[i].seat].info.team;
        points[team] += standings[i].points;
        birds[team]++;
        largest = birds[team] > largest ? birds[team] : largest;
    }
    for (uint32_t team = 1; team <= MAX_TEAMS; team++) {
        if (birds[team] > 0) {
            room->series.team_points[team - 1] += (points[team] * largest + birds[team] / 2) / birds[team];
        }
    }
}
