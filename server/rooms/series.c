#include "server/rooms/series.h"

#include <string.h>

#include "server/rooms/formats/format.h"
#include "server/rooms/teams.h"

static void plan_round(Room *room) {
    SeriesInfo *series = &room->series;
    Planning planning = {
        .settings = &room->settings,
        .round = series_is_live(series) ? series->flown : 0,
        .random = {format_info(room->settings.format)->uses_mode ? 0 : entropy_number(&room->context->entropy)},
        .modes_dealt = &room->modes_dealt};
    const uint32_t count = format_get(room->settings.format)->plan(&planning, series->ballot);
    series->ballot_size = count > 1 ? count : 0;
    series->next = series->ballot[0];
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->info.vote != 0) {
            seat->info.vote = 0;
            room_mark_seat(room, seat);
        }
    }
    room->changed = true;
}

/* A single race earns points only where teams need them. */
static uint32_t scored_rounds(const RoomSettings *settings) {
    const uint32_t length = format_get(settings->format)->length(settings);
    return length > 1 || party_teams(settings) > 0 ? length : 0;
}

void series_reset(Room *room) {
    room->series.rounds = scored_rounds(&room->settings);
    room->series.flown = 0;
    memset(room->series.team_points, 0, sizeof room->series.team_points);
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->info.status == SEAT_LEFT) {
            room_clear_seat(room, seat);
        } else if (seat->info.points > 0 || seat->info.knocked_out) {
            seat->info.points = 0;
            seat->info.knocked_out = false;
            room_mark_seat(room, seat);
        }
        seat->on_table = false;
    }
    room->changed = true;
}

void series_open(Room *room) {
    series_reset(room);
    plan_round(room);
}

void series_resume(Room *room, const TicketSeries *series) {
    room->series.rounds = series->rounds;
    room->series.flown = series->flown;
    memcpy(room->series.team_points, series->team_points, sizeof series->team_points);
    /* Whoever is here already came with no ticket that says they are still in. */
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->player != NULL) {
            seat->info.knocked_out = format_info(room->settings.format)->eliminates;
            room_mark_seat(room, seat);
        }
    }
    room->interval_from = room->context->time->now;
    plan_round(room);
}

void series_set_settings(Room *room, RoomSettings settings) {
    const RoomSettings before = room->settings;
    room->settings = settings;
    room->interval_from = room->context->time->now;
    room->held_since = 0;
    room->changed = true;
    room_wake_seat(room, &room->seats[room->host_seat]);
    if (party_same_races(&before, &settings)) {
        return;
    }
    const bool new_teams = party_teams(&before) != party_teams(&settings);
    if (before.format != settings.format || new_teams || scored_rounds(&before) != scored_rounds(&settings)) {
        series_reset(room);
    }
    if (new_teams) {
        teams_deal(room);
    }
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        seat->carried = seat->carried && series_is_live(&room->series);
        if (seat->player != NULL) {
            room_set_ready(seat->player, false);
        }
    }
    /* It is another race now, so a mark or a vote that is still on its way is not for it. */
    room_advance_next_race(room);
    plan_round(room);
}

static void score_round(Room *room) {
    Standing standings[MAX_BIRDS];
    SeatInfo *seats[MAX_SEATS];
    FlownRound round = {.standings = standings, .seats = seats, .seat_count = room->seat_count};
    race_standings(room->race, standings);
    for (; round.count < room->race->count && standings[round.count].place > 0; round.count++) {
        Seat *seat = &room->seats[standings[round.count].seat];
        seat->on_table = seat->info.status != SEAT_LEFT || !room_has_kicked(room, seat->info.player);
    }
    for (uint32_t i = 0; i < room->seat_count; i++) {
        seats[i] = room->seats[i].info.status != SEAT_EMPTY ? &room->seats[i].info : NULL;
        room_mark_seat(room, &room->seats[i]);
    }
    room->series.flown++;
    format_get(room->settings.format)->score(&round, &room->series);
    teams_score(room, standings, round.count);
}

void series_end_round(Room *room) {
    if (room->series.rounds > 0 && room->race->called_off_by == 0) {
        score_round(room);
    }
    plan_round(room);
}

void series_cut_short(Room *room) {
    room->series.rounds = room->series.flown;
    plan_round(room);
}

void series_vote(Player *player, uint32_t vote) {
    Room *room = player->room;
    if (room->phase == PHASE_LOBBY && vote <= room->series.ballot_size) {
        room_seat_of(player)->info.vote = vote;
        room_mark_seat(room, room_seat_of(player));
    }
}

/* Whatever changes the count has marked the room as changed. */
void series_count_votes(Room *room) {
    SeriesInfo *series = &room->series;
    uint32_t votes[1 + MAX_BALLOT] = {0};
    for (uint32_t i = 0; series->ballot_size > 0 && i < room->seat_count; i++) {
        votes[room->seats[i].info.vote]++;
    }
    uint32_t leader = 0;
    for (uint32_t i = 1; i < series->ballot_size; i++) {
        leader = votes[1 + i] > votes[1 + leader] ? i : leader;
    }
    series->next = series->ballot[leader];
}
