/* The game with no window: the same client code, printing each race's standings. */
#pragma once

#include "client/session/launch_options.h"

typedef struct {
    LaunchOptions game;
    uint32_t wait_for;  /* people in a private room before the first race; 0 waits a little for one friend */
    bool leaderboard;   /* print it at the end */
    bool trust_new_key; /* accept a server whose key has changed */
} HeadlessDef;

ExitCode headless_run(const HeadlessDef *def);
