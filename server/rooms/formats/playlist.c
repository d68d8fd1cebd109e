/* A round for each entry of the host's list. An empty list is one race of the host's mode. */
#include "server/rooms/formats/parts.h"

static uint32_t plan(Planning *planning, RaceKind kinds[MAX_BALLOT]) {
    if (planning->round >= planning->settings->playlist_length) {
        return plan_chosen_mode(planning, kinds);
    }
    kinds[0] = planning->settings->playlist[planning->round];
    return 1;
}

static uint32_t length(const RoomSettings *settings) {
    return settings->playlist_length > 1 ? settings->playlist_length : 1;
}

const Format PLAYLIST_FORMAT = {plan, length, score_by_place, USUAL_INTERVAL_SECONDS};
