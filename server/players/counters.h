/* What the rooms count, with its name in logs and metrics. */
#pragma once

#include <stdint.h>

#include "common/model/room.h"

#define COUNTERS(X)                                       \
    X(COUNT_RACES, "races")                               \
    X(COUNT_RACES_UNKEPT, "races_unkept")                 \
    X(COUNT_RACES_CALLED_OFF, "races_called_off")         \
    X(COUNT_RUNS_QUEUED, "runs_queued")                   \
    X(COUNT_RUNS_SAVED, "runs_saved")                     \
    X(COUNT_RUNS_LOST, "runs_lost")                       \
    X(COUNT_RESUMES, "resumes")                           \
    X(COUNT_TRANSFERS, "transfers")                       \
    X(COUNT_SNAPSHOTS_SKIPPED, "snapshots_skipped")       \
    X(COUNT_INPUT_TOO_EARLY, "input_too_early")           \
    X(COUNT_INPUT_TOO_LATE, "input_too_late")             \
    X(COUNT_INPUT_OTHER_RACE, "input_other_race")         \
    X(COUNT_INPUT_NO_BIRD, "input_no_bird")               \
    X(COUNT_LOG_REQUESTS_DROPPED, "log_requests_dropped") \
    X(COUNT_EMOTES_DROPPED, "emotes_dropped")

#define AS_COUNTER(constant, name) constant,
typedef enum {
    COUNTERS(AS_COUNTER) COUNTER_COUNT,
} Counter;

typedef struct {
    uint64_t counts[COUNTER_COUNT];
    uint64_t refusals[REFUSAL_COUNT];
} Counters;
