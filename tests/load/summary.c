#include "tests/load/summary.h"

#include <stdio.h>

#include "common/base/memory.h"

typedef struct {
    const char *key;
    double value;
    int decimals;
} Figure;

static double per(uint64_t count, double seconds) {
    return seconds > 0 ? (double)count / seconds : 0;
}

void summary_print(const FlockTotals *totals, bool json) {
    const PlayStats *sum = &totals->sum;
    const double seconds = (double)sum->racing_time / (double)SECONDS(1);
    const Figure figures[] = {
        {"clients", totals->clients, 0},
        {"connected", totals->connected, 0},
        {"disconnects", (double)sum->disconnects, 0},
        {"refusals", totals->refusals, 0},
        {"races_finished", (double)totals->races_finished, 0},
        {"flaps", (double)sum->flaps, 0},
        {"corrections", (double)sum->corrections, 0},
        {"runs_saved", (double)sum->runs_saved, 0},
        {"racing_player_seconds", seconds, 1},
        {"snapshots_per_racing_second", per(sum->racing_snapshots, seconds), 2},
        {"down_bytes_per_racing_second", per(sum->racing_bytes_down, seconds), 1},
        {"up_bytes_per_racing_second", per(sum->racing_bytes_up, seconds), 1},
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        const Figure *figure = &figures[i];
        if (json) {
            printf("%s\"%s\": %.*f", i == 0 ? "{" : ", ", figure->key, figure->decimals, figure->value);
        } else {
            printf("%-30s %12.*f\n", figure->key, figure->decimals, figure->value);
        }
    }
    fputs(json ? "}\n" : "", stdout);
    fflush(stdout);
}
