/* The host's mode and rules in every round, with points by place. */
#include "server/rooms/formats/parts.h"

uint32_t plan_chosen_mode(Planning *planning, RaceKind kinds[MAX_BALLOT]) {
    kinds[0] = (RaceKind){planning->settings->mode, planning->settings->rules};
    return 1;
}

uint32_t length_as_chosen(const RoomSettings *settings) {
    return settings->rounds > 1 ? settings->rounds : 1;
}

void score_by_place(const FlownRound *round, SeriesInfo *series) {
    (void)series;
    for (uint32_t i = 0; i < round->count; i++) {
        round->seats[round->standings[i].seat]->points += round->standings[i].points;
    }
}

const Format ONE_MODE_FORMAT = {plan_chosen_mode, length_as_chosen, score_by_place, USUAL_INTERVAL_SECONDS};
