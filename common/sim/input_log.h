/* A player's input: at most one press a tick. */
#pragma once

#include "common/sim/units.h"

/* These numbers are in the protocol. */
typedef enum {
    PRESS_NONE = 0,
    PRESS_FLAP = 1,
    PRESS_UP = PRESS_FLAP, /* to a bird that steers */
    PRESS_DOWN = 2,
    PRESS_LEFT = 3,
    PRESS_RIGHT = 4,
    PRESS_COUNT,
} Press;

/* Half a byte a tick, so no rate of pressing can overflow it. */
typedef struct {
    uint8_t pairs[MAX_RUN_TICKS / 2];
} InputLog;

/* Ticks outside a run read as no press, and cannot be set. */
Press input_log_get(const InputLog *log, Tick tick);
void input_log_set(InputLog *log, Tick tick, Press press);

/* The first tick with a press from `from` up to `end`, or `end` if there is none. */
Tick input_log_next(const InputLog *log, Tick from, Tick end);
