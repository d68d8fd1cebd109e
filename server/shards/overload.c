#include "server/shards/overload.h"

#define WINDOW SECONDS(1)

enum {
    BUSY_PERCENT = 90,
    BUSY_WINDOWS = 2,
    CALM_WINDOWS = 5,
};

/* Full snapshots cost half as much again, so they come back only when there is room for that. */
static const Micros CALM_PERCENT[] = {[STRAIN_NONE] = 0, [STRAIN_THINNING] = 55, [STRAIN_REFUSING] = 75};

bool governor_note_work(Governor *governor, Micros now, Micros work) {
    governor->window_began = governor->window_began != 0 ? governor->window_began : now;
    const Micros span = now - governor->window_began;
    if (span < WINDOW) {
        governor->work += work;
        return false;
    }
    const Micros percent = governor->work * 100 / span;
    governor->window_began = now;
    governor->work = work;
    governor->busy_windows = percent > BUSY_PERCENT ? governor->busy_windows + 1 : 0;
    governor->calm_windows = percent < CALM_PERCENT[governor->strain] ? governor->calm_windows + 1 : 0;
    if (governor->busy_windows >= BUSY_WINDOWS && governor->strain != STRAIN_REFUSING) {
        governor->strain++;
    } else if (governor->calm_windows >= CALM_WINDOWS) {
        governor->strain--;
    } else {
        return false;
    }
    governor->busy_windows = 0;
    governor->calm_windows = 0;
    return true;
}
