/* Times one client's inputs, snapshots and rivals. It is only as exact as the client's turns are frequent. */
#pragma once

#include "client/load/measure/tally.h"

enum {
    PROBE_INPUTS = 64, /* over three seconds' worth; while that many wait, newer ones are not timed */
};

/* Zeroed for each new Play. */
typedef struct {
    uint32_t race;
    Tick sent_tick;
    uint32_t oldest;
    uint32_t waiting;
    struct {
        Tick tick;
        Micros sent_at;
    } inputs[PROBE_INPUTS];

    uint64_t snapshots;
    bool has_snapshot; /* in this flight */
    Micros snapshot_at;
} Probe;

/* After each play_update(). */
void probe_observe(Probe *probe, const PlayState *state, Micros now, Tally *tally);
