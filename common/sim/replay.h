/* A replay: all it takes to fly a run again, in a few bytes a second. docs/formats.md gives the layout. */
#pragma once

#include "common/sim/run.h"

enum {
    REPLAY_OF_FLAPS = 1, /* the format's versions: a replay is in the oldest that can hold it */
    REPLAY_OF_TURNS = 2,
    REPLAY_VERSION = REPLAY_OF_TURNS,
    REPLAY_MAX_SIZE = 64 + MAX_RUN_TICKS, /* the header, and a press on every tick */
};

typedef struct {
    Setup setup;
    /* What it claims came of the input. */
    RunEnd end;
    Tick ticks;
    int32_t score;
    int32_t hundredths;
    InputLog input;
} Replay;

typedef enum {
    REPLAY_OK,
    REPLAY_NOT_A_REPLAY,
    REPLAY_TOO_NEW,
    REPLAY_TOO_LARGE,
    REPLAY_DAMAGED,
    REPLAY_UNKNOWN_RULES,
    REPLAY_FALSE_CLAIM,
} ReplayStatus;

/* Completes "The file ...". */
const char *replay_status_text(ReplayStatus status);

/* Writes the replay of an ended run and returns its size. With NULL for `out`, it only measures. */
size_t replay_encode(const Run *run, const Course *course, const InputLog *input, uint8_t *out);

ReplayStatus replay_decode(const uint8_t *data, size_t size, Replay *replay);

/* Flies the input again, leaving what really comes of it in `run`, and checks the claim against that. */
ReplayStatus replay_verify(const Replay *replay, Course *course, Run *run);
