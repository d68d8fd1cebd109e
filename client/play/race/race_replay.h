/* Replays of one course, played back together as a race. */
#pragma once

#include "client/play/race/playback.h"

/* Zeroed, it has no birds. */
typedef struct {
    Playback *birds[MAX_SEATS];  /* NULL where there is none */
    RunEvents events[MAX_SEATS]; /* of the last seek */
    uint32_t count;
    uint32_t chosen_seat; /* its bird counts as the player's own, so that it is followed and heard */
    Tick length;
    double tick;
} RaceReplay;

/* The first to be added is chosen. Past MAX_BIRDS, or for a seat that is taken, it does nothing. */
void race_replay_add(RaceReplay *race, uint32_t seat, const Replay *replay);
void race_replay_free(RaceReplay *race);

/* The rest need at least one bird. */
const Playback *race_replay_chosen(const RaceReplay *race);
void race_replay_choose_next(RaceReplay *race);

/* Moves to `tick`, held to the race's length. */
void race_replay_seek(RaceReplay *race, double tick);
void race_replay_frame(const RaceReplay *race, RaceFrame *frame);
