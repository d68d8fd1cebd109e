/* A cup: the last places drop out each round, until a final of two. A bird earns a point for each cut that it comes
 * through, so the table is in the order in which they went out. */
#include "server/rooms/formats/parts.h"

/* Until its first round shows who is in it. */
static uint32_t length(const RoomSettings *settings) {
    (void)settings;
    return MAX_SERIES_ROUNDS;
}

/* Birds that did not start are out. Those that share a place go through together, unless nobody would then drop out:
 * two friends who have put their phones down would tie for last in every round. */
static uint32_t count_through(const FlownRound *round, uint32_t contenders) {
    uint32_t through = (uint32_t)min_i32((int32_t)party_cup_places(contenders), (int32_t)round->count);
    while (through < round->count && round->standings[through].place == round->standings[through - 1].place) {
        through++;
    }
    const uint32_t last_place = through > 0 ? round->standings[through - 1].place : 0;
    return through == contenders && last_place > 1 ? last_place - 1 : through;
}

static bool is_among_first(const FlownRound *round, uint32_t count, uint32_t seat) {
    for (uint32_t i = 0; i < count; i++) {
        if (round->standings[i].seat == seat) {
            return true;
        }
    }
    return false;
}

static void score(const FlownRound *round, SeriesInfo *series) {
    /* The first round is the entry list. After it, one who is missing takes a last place. */
    uint32_t contenders = series->flown == 1 ? round->count : 0;
    for (uint32_t seat = 0; series->flown > 1 && seat < round->seat_count; seat++) {
        contenders += round->seats[seat] != NULL && !round->seats[seat]->knocked_out ? 1 : 0;
    }
    const uint32_t through = count_through(round, contenders);
    for (uint32_t seat = 0; through > 0 && seat < round->seat_count; seat++) {
        SeatInfo *info = round->seats[seat];
        if (info != NULL) {
            info->knocked_out = !is_among_first(round, through, seat);
            info->points += !info->knocked_out && through < contenders ? 1 : 0;
        }
    }
    /* If nobody started, the round is flown again. */
    uint32_t birds = through > 0 ? through : (uint32_t)max_i32((int32_t)contenders, 2);
    series->rounds = series->flown;
    for (; birds > 1 && series->rounds < MAX_SERIES_ROUNDS; birds = party_cup_places(birds)) {
        series->rounds++;
    }
}

const Format KNOCKOUT_FORMAT = {plan_chosen_mode, length, score, USUAL_INTERVAL_SECONDS};
