/* The ticks on which a player flapped: one bit a tick, so no rate of flapping can overflow it. */
#pragma once

#include "common/sim/units.h"

typedef struct {
    uint8_t bits[MAX_RUN_TICKS / 8];
} InputLog;

/* Ticks outside a run read as no flap, and cannot be set. */
bool input_log_get(const InputLog *log, Tick tick);
void input_log_set(InputLog *log, Tick tick, bool flap);

/* The first flap from `from` up to `end`, or `end` if there is none. */
Tick input_log_next(const InputLog *log, Tick from, Tick end);
