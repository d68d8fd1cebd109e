#include "server/shards/overload.h"

#define WINDOW SECONDS(1)

enum {
    BUSY_PERCENT = 90,
    BUSY_WINDOWS = 2,
    CALM_WINDOWS = 5,
};

/* Full snapshots cost half as much again, so they come back only when there is room for that. */
static const Micros CALM_PERCENT[] = {[OVERLOAD_NONE] = 0, [OVERLOAD_THINNING] = 55, [OVERLOAD_REFUSING] = 75};

bool overload_note_work(Overload *overload, Micros now, Micros work) {
    overload->window_began = overload->window_began != 0 ? overload->window_began : now;
    const Micros span = now - overload->window_began;
    if (span < WINDOW) {
        overload->work += work;
        return false;
    }
    const Micros percent = overload->work * 100 / span;
    overload->window_began = now;
    overload->work = work;
    overload->busy_windows = percent > BUSY_PERCENT ? overload->busy_windows + 1 : 0;
    overload->calm_windows = percent < CALM_PERCENT[overload->level] ? overload->calm_windows + 1 : 0;
    if (overload->busy_windows >= BUSY_WINDOWS && overload->level != OVERLOAD_REFUSING) {
        overload->level++;
    } else if (overload->calm_windows >= CALM_WINDOWS) {
        overload->level--;
    } else {
        return false;
    }
    overload->busy_windows = 0;
    overload->calm_windows = 0;
    return true;
}
