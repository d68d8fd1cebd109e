#include "client/load/clients/probe.h"

#include "common/wire/message.h"

#define SNAPSHOT_INTERVAL (SECONDS(TICKS_PER_SNAPSHOT) / TICKS_PER_SECOND)

static void time_inputs(Probe *probe, const PlayState *state, Micros now, LatencyHistogram *delays) {
    for (; probe->waiting > 0 && probe->inputs[probe->oldest].tick <= state->acknowledged_tick; probe->waiting--) {
        latency_add(delays, now - probe->inputs[probe->oldest].sent_at);
        probe->oldest = (probe->oldest + 1) % PROBE_INPUTS;
    }
    if (state->sent_tick > max_i32(probe->sent_tick, state->acknowledged_tick) && probe->waiting < PROBE_INPUTS) {
        const uint32_t newest = (probe->oldest + probe->waiting++) % PROBE_INPUTS;
        probe->inputs[newest].tick = state->sent_tick;
        probe->inputs[newest].sent_at = now;
    }
    probe->sent_tick = state->sent_tick;
}

static void time_snapshots(Probe *probe, const PlayState *state, Micros now, LatencyHistogram *gaps) {
    for (; probe->snapshots < state->stats.racing_snapshots; probe->snapshots++) {
        if (probe->has_snapshot) {
            latency_add(gaps, now - probe->snapshot_at);
        }
        probe->has_snapshot = true;
        probe->snapshot_at = now;
    }
    /* Or a server that falls silent for the rest of a flight would leave no gap at all. */
    if (probe->has_snapshot && (!state->entered || state->run.end != END_NONE)) {
        probe->has_snapshot = false;
        if (now - probe->snapshot_at > SNAPSHOT_INTERVAL) {
            latency_add(gaps, now - probe->snapshot_at);
        }
    }
}

void probe_observe(Probe *probe, const PlayState *state, Micros now, Tally *tally) {
    if (probe->race != state->race) {
        probe->race = state->race;
        probe->waiting = 0;
        probe->has_snapshot = false;
    }
    time_inputs(probe, state, now, &tally->delays[DELAY_ACK]);
    if (state->stats.rival_delay > 0 && probe->snapshots < state->stats.racing_snapshots) {
        latency_add(&tally->delays[DELAY_RIVAL], state->stats.rival_delay);
    }
    time_snapshots(probe, state, now, &tally->delays[DELAY_GAP]);
}
