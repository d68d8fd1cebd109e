/* The greatest of recent samples. A queue on the way only ever delays a datagram, so the best of the last few is
 * nearer the truth than their mean. */
#pragma once

#include <stdbool.h>

#include "common/base/os/clock.h"

typedef struct {
    bool has_value;
    Micros window_began;
    Micros peaks[2]; /* of this window and of the one before */
} RecentPeak;

/* A sample counts for one to two windows. With no new samples, the old ones stand. */
void recent_peak_add(RecentPeak *peak, Micros sample, Micros now, Micros window);

/* 0 before the first sample. */
Micros recent_peak(const RecentPeak *peak);
