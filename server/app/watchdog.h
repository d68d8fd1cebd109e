/* Notices a tick loop that has stopped turning. */
#pragma once

#include "server/server.h"

typedef struct Watchdog Watchdog;

typedef struct {
    Server *server;
    Micros patience;
    void (*on_stuck)(void *context); /* called on the watchdog's thread, once */
    void *context;
} WatchdogDef;

Watchdog *watchdog_start(const WatchdogDef *def);
void watchdog_stop(Watchdog *watchdog);
