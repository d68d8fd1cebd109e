/* Notices a tick loop that has stopped turning. */
#pragma once

#include "common/base/time.h"

typedef struct Watchdog Watchdog;

typedef struct {
    Micros patience;
    /* Both are called on the watchdog's thread, and `on_stuck` only once. */
    Micros (*last_turn)(void *context);
    void (*on_stuck)(void *context);
    void *context;
} WatchdogDef;

Watchdog *watchdog_start(const WatchdogDef *def);
void watchdog_stop(Watchdog *watchdog);
