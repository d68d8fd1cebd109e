/* The modes in a random order, dealt like cards so that each comes up before any comes again. */
#include "server/rooms/formats/parts.h"

RaceKind shuffle_deal(Random *random, uint32_t *dealt) {
    ModeId left[MODE_COUNT] = {0};
    int32_t count = 0;
    for (uint32_t mode = 0; mode < MODE_COUNT; mode++) {
        if (party_mode_suits((ModeId)mode) && (*dealt & 1U << mode) == 0) {
            left[count++] = (ModeId)mode;
        }
    }
    const ModeId mode = left[random_between(random, 0, count - 1)];
    *dealt = (count > 1 ? *dealt : 0) | 1U << mode;
    return (RaceKind){mode, (RulesId)random_between(random, 0, RULES_COUNT - 1)};
}

static uint32_t plan(Planning *planning, RaceKind kinds[MAX_BALLOT]) {
    kinds[0] = shuffle_deal(&planning->random, planning->modes_dealt);
    return 1;
}

const Format SHUFFLE_FORMAT = {plan, length_as_chosen, score_by_place, USUAL_INTERVAL_SECONDS};
