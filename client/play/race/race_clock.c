#include "client/play/race/race_clock.h"

#define SAMPLE_WINDOW SECONDS(1)
/* A first round trip may have met a stall. Past this, it is safer to fly a little behind the room than ahead of it. */
#define MAX_ONE_WAY MILLISECONDS(300)
#define LARGE_ERROR MILLISECONDS(100)
/* So far behind that slewing would eat the grace: the local clock stood still, as in a suspend. */
#define HOPELESS_LAG MILLISECONDS(500)

enum {
    GENTLE_SLEW_PERCENT = 2, /* twice the worst crystal, and too little to feel */
    BRISK_SLEW_PERCENT = 20, /* in a countdown, or against a large error */
};

void race_clock_hear(RaceClock *clock, Tick tick, Micros one_way, Micros now) {
    const Micros offset = SECONDS(tick) / TICKS_PER_SECOND + (one_way < MAX_ONE_WAY ? one_way : MAX_ONE_WAY) - now;
    if (!clock->target.has_value) {
        clock->offset = offset;
        clock->slewed_at = now;
    }
    recent_peak_add(&clock->target, offset, now, SAMPLE_WINDOW);
}

void race_clock_slew(RaceClock *clock, Micros now) {
    const Micros error = recent_peak(&clock->target) - clock->offset;
    const Micros size = error < 0 ? -error : error;
    const bool brisk = size > LARGE_ERROR || now + clock->offset < 0;
    const Micros allowed = (now - clock->slewed_at) * (brisk ? BRISK_SLEW_PERCENT : GENTLE_SLEW_PERCENT) / 100;
    const Micros step = size < allowed || error > HOPELESS_LAG ? size : allowed;
    clock->offset += error < 0 ? -step : step;
    clock->slewed_at = now;
}

double race_clock_tick(const RaceClock *clock, Micros now) {
    const double tick = (double)(now + clock->offset) * TICKS_PER_SECOND / (double)SECONDS(1);
    return tick < 2 * MAX_RUN_TICKS ? tick : 2 * MAX_RUN_TICKS;
}
