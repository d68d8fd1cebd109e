#include "tests/scenario/series_audit.h"

#include <string.h>

#include "common/model/party.h"

static Standing standing_of(const Results *results, uint32_t seat) {
    for (uint32_t i = 0; i < results->count; i++) {
        if (results->standings[i].seat == seat) {
            return results->standings[i];
        }
    }
    return (Standing){0};
}

static void audit_seats(const PlayState *play) {
    const uint32_t teams = party_teams(&play->room.settings);
    for (uint32_t i = 0; i < play->seat_count; i++) {
        const SeatInfo *seat = &play->seats[i];
        if (seat->status != SEAT_EMPTY) {
            assert_between(seat->team, teams > 0 ? 1 : 0, teams);
            assert_false(seat->ready && seat->sitting_out);
            for (uint32_t other = 0; other < i && !seat->bot; other++) {
                assert_int_not_equal(play->seats[other].player, seat->player);
            }
        }
    }
    const SeatStatus host = play->seats[play->room.host_seat].status;
    assert_true(host == SEAT_PRESENT || host == SEAT_AWAY);
}

/* While the race is on, the room still shows what chose it. */
static void audit_choice_of_race(const SeriesAudit *audit, const PlayState *play) {
    const RoomSettings *settings = &play->room.settings;
    const SeriesInfo *series = &play->room.series;
    const Setup setup = course_setup(&play->course);
    assert_true(setup.mode == series->next.mode && setup.rules == series->next.rules);
    if (format_info(settings->format)->uses_playlist) {
        assert_memory_equal(&series->next, &settings->playlist[series->flown], sizeof(RaceKind));
    }
    if (audit->races > 0) {
        assert_int_equal(setup.seed == audit->last_seed, format_info(settings->format)->repeats);
    }
}

/* Nobody comes back into a cup, and nobody goes out who did as well as someone who stays. */
static void audit_cup(const SeriesAudit *audit, const PlayState *play) {
    uint32_t worst_through = 0;
    uint32_t best_out = UINT32_MAX;
    uint32_t through = 0;
    for (uint32_t i = 0; i < play->seat_count; i++) {
        const uint32_t place = standing_of(&play->results, i).place;
        if (audit->standing.flown > 0 && place > 0) {
            assert_true(audit->seats[i].status != SEAT_EMPTY && !audit->seats[i].knocked_out);
        }
        if (play->seats[i].status != SEAT_EMPTY && !play->seats[i].knocked_out) {
            through++;
            assert_true(place > 0 || play->results.standings[0].place == 0);
            worst_through = place > worst_through ? place : worst_through;
        } else if (place > 0 && place < best_out) {
            best_out = place;
        }
    }
    assert_true(worst_through < best_out);
    if (play->results.standings[0].place > 0 && play->room.series.flown < MAX_SERIES_ROUNDS) {
        assert_int_equal(series_is_live(&play->room.series), through > 1);
    }
}

/* No point is lost or made up, and no team changed, whoever has come or gone. */
static void audit_points(const SeriesAudit *audit, const PlayState *play) {
    uint32_t earned[1 + MAX_TEAMS] = {0};
    for (uint32_t i = 0; i < play->seat_count; i++) {
        const SeatInfo *before = &audit->seats[i];
        const uint32_t points = standing_of(&play->results, i).points;
        assert_int_equal(play->seats[i].points, before->points + points);
        if (before->points > 0) {
            assert_true(play->seats[i].player == before->player && play->seats[i].team == before->team);
        }
        earned[play->seats[i].team] += points;
    }
    for (uint32_t team = 1; team <= MAX_TEAMS; team++) {
        assert_between(play->room.series.team_points[team - 1] - audit->standing.team_points[team - 1], earned[team],
                       earned[team] * play->results.count);
    }
}

static void close_series(SeriesAudit *audit) {
    audit->series++;
    audit->standing = (SeriesInfo){0};
    memset(audit->seats, 0, sizeof audit->seats);
}

static void audit_round(SeriesAudit *audit, const PlayState *play) {
    assert_int_equal(play->room.series.flown, audit->standing.flown + 1);
    assert_true(play->room.series.flown <= play->room.series.rounds);
    (format_info(play->room.settings.format)->eliminates ? audit_cup : audit_points)(audit, play);
    audit->races++;
    audit->last_seed = play->results.setup.seed;
    audit->standing = play->room.series;
    memcpy(audit->seats, play->seats, sizeof audit->seats);
}

void series_audit_step(SeriesAudit *audit) {
    const PlayState *play = audit->witness->state;
    audit_seats(play);
    if (audit->witness->events[PLAY_EVENT_RESULTS] != audit->results_seen) {
        audit->results_seen = audit->witness->events[PLAY_EVENT_RESULTS];
        audit_round(audit, play);
    } else if (play->room.phase == PHASE_RACE && play->has_race && !play->has_results) {
        audit_choice_of_race(audit, play);
    }
    if (audit->standing.flown > 0 && !series_is_live(&play->room.series)) {
        close_series(audit);
    }
}
