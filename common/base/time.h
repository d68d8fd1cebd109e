/* The unit of time. The clocks are in os/clock.h. */
#pragma once

#include <stdint.h>

/* Microseconds: a moment on a monotonic clock, or the span between two. */
typedef int64_t Micros;

#define MILLISECONDS(count) ((Micros)(count)*1000)
#define SECONDS(count) ((Micros)(count)*1000000)

enum {
    SECONDS_PER_DAY = 24 * 60 * 60,
};
