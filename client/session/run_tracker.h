/* Follows the player's runs, for their bests and for the offers of practice and of Wild. */
#pragma once

#include "client/userdata/userdata.h"

typedef struct {
    UserData *user;
    bool counts;        /* the run on show may become a best */
    bool unsettled;     /* and has not been counted yet */
    Record best_before; /* for its mode and rules, as the race began; or NO_RECORD */
    uint32_t races_finished;
    uint32_t zero_scores; /* in a row */
    int64_t days_ahead;   /* of this computer's date, that of the server of the last daily race */
} RunTracker;

void run_tracker_begin(RunTracker *tracker, const PlayState *play, bool against_ghost, int64_t unix_seconds);

/* Counts the own run, once, if it has ended. */
void run_tracker_settle(RunTracker *tracker, const PlayState *play, int64_t unix_seconds);

/* NO_RECORD for a daily best of another day. */
Record run_tracker_best(const RunTracker *tracker, RoomSettings settings, int64_t unix_seconds);

/* Once the player has flown a few races, and until they have flown by those rules. */
bool run_tracker_suggests_wild(const RunTracker *tracker);
