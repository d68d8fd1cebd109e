#include "server/app/watchdog.h"

#include <stdbool.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/os/thread.h"

enum {
    /* Its own looks are counted and not the time, so a machine that was suspended is not taken for a stuck loop. */
    LOOKS = 10,
};

struct Watchdog {
    WatchdogDef def;
    Monitor *monitor;
    Thread *thread;
    bool stopping;
};

static void watch(void *context) {
    Watchdog *watchdog = context;
    Micros last_turn = 0;
    uint32_t still_looks = 0;
    monitor_lock(watchdog->monitor);
    while (!watchdog->stopping && still_looks < LOOKS) {
        const Micros next_look = clock_now() + watchdog->def.patience / LOOKS;
        for (Micros left = 0; !watchdog->stopping && (left = next_look - clock_now()) > 0;) {
            monitor_wait(watchdog->monitor, left);
        }
        const Micros turn = watchdog->def.last_turn(watchdog->def.context);
        still_looks = turn == last_turn ? still_looks + 1 : 0;
        last_turn = turn;
    }
    const bool stuck = !watchdog->stopping;
    monitor_unlock(watchdog->monitor);
    if (stuck) {
        watchdog->def.on_stuck(watchdog->def.context);
    }
}

Watchdog *watchdog_start(const WatchdogDef *def) {
    Watchdog *watchdog = memory_new(1, sizeof *watchdog);
    *watchdog = (Watchdog){.def = *def, .monitor = monitor_create()};
    watchdog->thread = thread_start(watch, watchdog);
    return watchdog;
}

void watchdog_stop(Watchdog *watchdog) {
    monitor_lock(watchdog->monitor);
    watchdog->stopping = true;
    monitor_notify(watchdog->monitor);
    monitor_unlock(watchdog->monitor);
    thread_join(watchdog->thread);
    monitor_destroy(watchdog->monitor);
    free(watchdog);
}
