/* Runs for filling leaderboards. Each is really flown, so a server's check of its replays passes. */
#pragma once

#include "common/model/key.h"
#include "common/model/name.h"
#include "common/sim/replay.h"

typedef struct {
    PublicKey player;
    char name[NAME_CAPACITY];
    uint64_t race;
    Outcome outcome;
    Setup setup;
    uint8_t *replay; /* the caller frees it */
    size_t replay_size;
} PastRun;

/* The same seed and number give the same player, in any mode. */
PastRun past_run_fly(uint32_t seed, uint32_t number, ModeId mode, RulesId rules);
