/* Ghosts: replays that fly beside the player whenever the course is theirs. */
#pragma once

#include "client/play/race/playback.h"
#include "client/play/state/play_state.h"

typedef struct {
    uint64_t run;
    PlayerId player;
    char name[NAME_CAPACITY];
    Playback playback;
} Ghost;

typedef struct {
    uint32_t count;
    Ghost *items[MAX_GHOSTS];
} GhostSet;

/* A player has one ghost, and when there are too many the oldest goes. */
void ghosts_add(GhostSet *ghosts, const NamedReplay *replay);
void ghosts_free(GhostSet *ghosts);
bool ghosts_have_run(const GhostSet *ghosts, uint64_t run);

void ghosts_update(GhostSet *ghosts, const Course *course, double tick);
void ghosts_frame(const GhostSet *ghosts, const PlayState *state, RaceFrame *frame);
