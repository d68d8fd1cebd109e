#include "client/load/measure/breakdown.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/sim/mode.h"

const char *slice_name(uint32_t slice) {
    static const char *const NAMES[SLICE_TRANSPORTS] = {"all", "steady", "clean", "impaired"};
    if (slice >= SLICE_MODES) {
        return mode_get((ModeId)(slice - SLICE_MODES))->name;
    }
    return slice >= SLICE_TRANSPORTS ? TRANSPORT_NAMES[slice - SLICE_TRANSPORTS] : NAMES[slice];
}

static bool is_empty(const Tally *tally) {
    return tally->heads[HEADS_CLIENTS] == 0;
}

void breakdown_add(Breakdown *breakdown, const Role *role, const Tally *tally) {
    tally_merge(&breakdown->slices[SLICE_ALL], tally);
    tally_merge(&breakdown->slices[role->impaired ? SLICE_IMPAIRED : SLICE_CLEAN], tally);
    tally_merge(&breakdown->slices[SLICE_TRANSPORTS + role->transport], tally);
    tally_merge(&breakdown->slices[SLICE_MODES + role->settings.mode], tally);
}

void breakdown_merge(Breakdown *sum, const Breakdown *part) {
    for (uint32_t slice = 0; slice < SLICE_COUNT; slice++) {
        if (!is_empty(&part->slices[slice])) {
            tally_merge(&sum->slices[slice], &part->slices[slice]);
        }
    }
}

void breakdown_extend(Breakdown *sum, const Breakdown *next, Micros steady_time) {
    for (uint32_t slice = 0; slice < SLICE_COUNT; slice++) {
        if (!is_empty(&next->slices[slice])) {
            tally_extend(&sum->slices[slice], &next->slices[slice]);
        }
    }
    if (steady_time > 0) {
        tally_extend(&sum->slices[SLICE_STEADY], &next->slices[SLICE_ALL]);
        sum->steady_time += steady_time;
    }
}

void summary_of(const Breakdown *breakdown, const ServerMetrics *metrics, Micros elapsed, Summary *summary) {
    for (uint32_t slice = 0; slice < SLICE_COUNT; slice++) {
        Figures *figures = &summary->slices[slice];
        figures_of(&breakdown->slices[slice], slice == SLICE_STEADY ? breakdown->steady_time : elapsed, figures);
        for (uint32_t i = 0; i < figures->count && is_empty(&breakdown->slices[slice]); i++) {
            figures->rows[i].measured = false;
        }
    }
    server_metrics_add_figures(metrics, elapsed, &summary->slices[SLICE_ALL]);
}

Summary *summary_create_empty(void) {
    Breakdown *nothing = memory_new(1, sizeof *nothing);
    Summary *summary = memory_new(1, sizeof *summary);
    summary_of(nothing, &(ServerMetrics){0}, 0, summary);
    free(nothing);
    return summary;
}

bool summary_has(const Summary *summary, uint32_t slice) {
    return figures_find(&summary->slices[slice], "clients")->measured;
}
