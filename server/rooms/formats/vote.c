/* Before each round the players choose among a few races, each of another mode. */
#include "server/rooms/formats/parts.h"

enum {
    VOTING_SECONDS = 20,
};

static uint32_t plan(Planning *planning, RaceKind kinds[MAX_BALLOT]) {
    uint32_t dealt = 0;
    for (uint32_t i = 0; i < MAX_BALLOT; i++) {
        kinds[i] = shuffle_deal(&planning->random, &dealt);
    }
    return MAX_BALLOT;
}

const Format VOTE_FORMAT = {plan, length_as_chosen, score_by_place, VOTING_SECONDS};
