/* A room's seats as a race shows them. There is no room there for everyone's tag, so only people whose names could be
 * taken for each other get theirs: in front, where it is not cut off. */
#pragma once

#include "client/play/play.h"

typedef struct {
    SeatInfo given[MAX_SEATS];
    SeatInfo shown[MAX_SEATS];
} Namesakes;

/* Starts zeroed. It works only when `seats` has changed, so it may be called in every frame. */
const SeatInfo *namesakes_tag(Namesakes *namesakes, const SeatInfo seats[MAX_SEATS]);
