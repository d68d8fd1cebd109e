/* A replay being flown again, to any moment and in either direction: for watching, and for ghosts. */
#pragma once

#include "client/play/race/race_frame.h"
#include "common/sim/replay.h"

typedef struct {
    Replay replay;
    Course course;
    Run run; /* at the whole tick */
    double tick;
} Playback;

/* The replay must be one that decoded. */
void playback_start(Playback *playback, const Replay *replay);

/* Moves to `tick`, held to the replay's length. Returns what happened on the way, if the way was forward. */
RunEvents playback_seek(Playback *playback, double tick);

/* Fills in all but the seat and the place. */
void playback_frame(const Playback *playback, BirdFrame *frame);
