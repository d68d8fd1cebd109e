#include "client/load/measure/history.h"

#include <math.h>
#include <string.h>

#include "client/load/measure/figures.h"

void history_start(History *history, uint32_t seconds) {
    memset(history, 0, sizeof *history);
    history->stride = SECONDS((seconds + MAX_MOMENTS - 1) / MAX_MOMENTS);
}

static double rate(uint64_t count, double seconds) {
    return seconds > 0 ? (double)count / seconds : (double)NAN;
}

static double percentile_ms(const LatencyHistogram *histogram, uint32_t percent) {
    return histogram->count > 0 ? in_milliseconds(latency_percentile(histogram, percent)) : (double)NAN;
}

static void measure(const Tally *tally, double seconds, double values[SERIES_COUNT]) {
    const uint64_t *totals = tally->totals;
    const double racing = in_seconds((Micros)totals[TOTAL_RACING_MICROS]);
    values[SERIES_ONLINE] = (double)tally->heads[HEADS_ONLINE];
    values[SERIES_RACING] = (double)tally->heads[HEADS_RACING];
    values[SERIES_SNAPSHOTS] = rate(totals[TOTAL_RACING_SNAPSHOTS], racing);
    values[SERIES_INPUTS] = rate(totals[TOTAL_RACING_INPUTS], racing);
    values[SERIES_KILOBYTES_DOWN] = rate(totals[TOTAL_BYTES_DOWN], seconds) / 1000;
    values[SERIES_KILOBYTES_UP] = rate(totals[TOTAL_BYTES_UP], seconds) / 1000;
    values[SERIES_REFUSALS] = rate(totals[TOTAL_REFUSALS], seconds);
    values[SERIES_DISCONNECTS] = rate(totals[TOTAL_DISCONNECTS], seconds);
    values[SERIES_CORRECTIONS] = rate(totals[TOTAL_CORRECTIONS], seconds);
    for (size_t delay = 0; delay < DELAY_COUNT; delay++) {
        values[SERIES_MEDIANS + delay] = percentile_ms(&tally->delays[delay], 50);
        values[SERIES_TAILS + delay] = percentile_ms(&tally->delays[delay], 99);
    }
}

void history_add(History *history, const Tally *stretch, Micros elapsed) {
    tally_extend(&history->since_last, stretch);
    if (elapsed / history->stride == history->last_at / history->stride || history->count == MAX_MOMENTS) {
        return;
    }
    double values[SERIES_COUNT];
    measure(&history->since_last, in_seconds(elapsed - history->last_at), values);
    for (size_t series = 0; series < SERIES_COUNT; series++) {
        history->values[series][history->count] = values[series];
    }
    history->seconds[history->count++] = in_seconds(elapsed);
    history->last_at = elapsed;
    memset(&history->since_last, 0, sizeof history->since_last);
}
